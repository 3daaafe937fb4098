def test_a_battle_frames_the_fight_with_the_whole_map_a_click_away(fight):
    game = fight(" ".join(["AB" + "." * 22, *["." * 24] * 13]))
    camera = game.battle.board.camera
    assert camera.size >= 66 and not camera.rect.contains(camera.rect_of((23, 13)))
    game.click("whole_board")
    assert all(camera.rect.contains(camera.rect_of(corner)) for corner in ((0, 0), (23, 13)))
