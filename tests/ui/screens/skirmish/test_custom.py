from game.battle.actions.concede import Concede
from game.files.content.repertoires import known_repertoire
from game.files.user.squads import CustomSide, open_squads
from game.play.launch import open_target
from game.play.match.descriptions import describe_outcome
from game.play.match.match import Seat
from tests.own_files import open_field, written

SIDES = (CustomSide("human", 1, ("knight", "archer")), CustomSide("easy", 2, ("ogre",)))


def open_custom(drive_app):
    open_squads().change(custom_sides=SIDES, points=60)
    game = drive_app()
    game.click("custom")
    return game


def square_of(game, fighter):
    return game.screen.board.state[fighter].position.square


def pixel(game, square):
    return game.screen.board.camera.at(square)


def test_a_custom_skirmish_by_mouse(drive_app):
    game = open_custom(drive_app)
    game.choose("map", "duel")
    game.click("side.add")
    game.choose("2.player", "human")
    game.choose("2.team", 2)
    game.fill("name.1", "Cy")
    game.click("2.squad")
    game.click("clear")
    game.click("recruit.mage")
    game.click("recruit.mob")
    game.click("member.0")
    game.click("done")
    game.click("place")
    knight, archer = square_of(game, "knight"), square_of(game, "archer")
    game.drag(pixel(game, knight), pixel(game, archer))
    game.click("fight")
    match = game.screen.match
    start = match.state_at(0)
    assert match.seats == {"red": Seat(), "blue": Seat("easy"), "green": Seat("human", "Cy")}
    assert (start["knight"].position.square, start["archer"].position.square) == (archer, knight)
    assert start["mob"].identity.team == start["ogre"].identity.team
    assert [goal.kind for goal in start.goals.all] == ["prevail"]
    match.play(Concede(side="red"))
    assert describe_outcome(match) == "The team of Blue + Green wins: Red concedes"


def test_a_custom_skirmish_by_keyboard(drive_app):
    game = open_custom(drive_app)
    for button in ("0.squad", "recruit.mob", "done", "place"):
        game.tab_to(button)
        game.key("enter")
    x, y = square_of(game, "mob")
    game.tab_to("fighter.mob")
    game.key("enter", "left", "enter")
    game.tab_to("fight")
    game.key("enter")
    assert game.screen.match.state_at(0)["mob"].position.square == (x - 1, y)


def test_nobody_is_placed_in_a_chasm(drive_app):
    game = open_custom(drive_app)
    game.click("place")
    grid, before = game.screen.board.state.grid, square_of(game, "knight")
    game.click("fighter.knight")
    game.click(pixel(game, next(at for at in grid.squares() if grid.at(at) == "_")))
    assert square_of(game, "knight") == before
    game.key("escape")
    assert game.sees("Everyone has a place")


def test_it_says_why_the_fighters_cannot_be_placed(drive_app):
    game = open_custom(drive_app)
    game.choose("1.team", 1)
    game.click("place")
    assert "same team" in game.tooltip()


def test_squads_are_saved_by_name_and_as_they_were_left(drive_app):
    game = open_custom(drive_app)
    for button in ("0.squad", "member.1", "saved"):
        game.click(button)
    game.fill("squad.name", "Città")
    later = drive_app()
    for button in ("custom", "1.squad", "saved", "take.Città"):
        later.click(button)
    assert [side.squad for side in open_squads().value.custom_sides] == [("knight",), ("knight",)]
    for button in ("saved", "delete.Città", "confirm.yes"):
        later.click(button)
    assert open_squads().value.saved == {}


def test_own_maps_and_fighters_can_be_chosen(drive_app, home):
    written(home / "maps" / "field.tmx", open_field())
    written(home / "maps" / "torn.tmx", "<map")
    written(home / "fighters" / "mine.toml", '[roster.zia]\nlike = "mob"\nname = "Zia"\ncost = 3')
    game = open_custom(drive_app)
    assert game.has("broken.maps/torn.tmx")
    assert not game.sees("is open ground")
    game.choose("map", "own/field.tmx")
    assert game.sees("is open ground") and game.misfits() == []
    for button in ("0.squad", "recruit.zia", "done", "place", "fight"):
        game.click(button)
    state = game.screen.match.state
    assert (state.grid.width, state["zia"].identity.name) == (12, "Zia")


def test_a_map_keeps_its_sides_its_named_fighters_and_what_was_asked(drive_app, tmp_path):
    text = open_field(("north", 1, 1, "mage"), ("south", 9, 6, ""))
    game = drive_app()
    game.app.routes.launch(
        open_target(written(tmp_path / "field.tmx", text), {"south": "human"}, seed=5)
    )
    game.click("place")
    game.click("fight")
    match = game.screen.match
    assert match.seats == {"north": Seat(), "south": Seat()}
    assert match.state["mage"].position.square == (1, 1)
    assert match.seed_given


def test_a_start_that_names_nobody_gets_a_fighter_beside_those_that_do(drive_app, tmp_path):
    text = open_field(("red", 1, 1, "mage"), ("red", 1, 2, ""), ("blue", 9, 6, "ogre"))
    game = drive_app()
    game.app.routes.launch(open_target(written(tmp_path / "field.tmx", text)))
    game.click("place")
    squares = {each.position.square for each in game.screen.board.state.fighters}
    assert squares == {(1, 1), (1, 2), (9, 6)}


def test_the_roster_shows_signatures_only_where_the_rules_give_them(drive_app):
    game = drive_app()
    game.click("custom")
    game.click("0.squad")
    plain = game.texts("recruit.mage")
    game.click("done")
    game.click("rules.heroic")
    game.click("0.squad")
    (added,) = set(game.texts("recruit.mage")) - set(plain)
    signature = game.screen._draft.content.roster["mage"].traits.signature
    assert all(known_repertoire().techniques[each].name in added for each in signature)
    assert game.misfits() == []
