def left_unsaved(open_lab):
    """The window goes with no question asked, as when the process is killed."""
    game = open_lab()
    game.drag(game.at(*game.lab.model.state["ada"].position.square), game.at(2, 2))
    game.key("f10")
    game.click("game_master")
    game.wait(1500)
    game.window.close()
    return open_lab()


def test_unsaved_work_is_there_when_the_lab_is_next_opened(open_lab):
    game = left_unsaved(open_lab)
    session = game.lab.model.session
    assert session.state["ada"].position.square == (2, 2)
    assert session.options.players.game_master and session.unsaved
    assert game.sees("left unsaved")


def test_it_is_gone_once_it_is_discarded(open_lab):
    game = left_unsaved(open_lab)
    for button in ("back", "unsaved.discard", "lab"):
        game.click(button)
    assert not game.screen.model.session.unsaved


def test_it_is_gone_once_it_is_saved(open_lab):
    game = left_unsaved(open_lab)
    game.key("ctrl+s", "enter")
    game.wait(1000)
    game.window.close()
    assert not open_lab().lab.model.session.unsaved
