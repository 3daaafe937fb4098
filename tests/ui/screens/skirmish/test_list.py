from unittest.mock import patch

from game.battle.actions.concede import Concede
from game.play.match.match import Seat
from game.ui import art
from game.ui.kit import Canvas, Picture
from game.ui.screens.common import profile_widgets
from tests.own_files import SCENARIO, SCENE, written
from tests.ui.app_driver import open_skirmishes


def test_a_card_remembers_its_choices_and_the_hardest_level_beaten(drive_app):
    game = open_skirmishes(drive_app())
    game.click("card.duel")
    game.click("side.blue")
    game.choose("level", "hard")
    game.choose("ruleset", "tempered")
    later = open_skirmishes(drive_app())
    later.click("card.duel")
    later.click("fight.computer")
    match = later.screen.match
    assert match.seats == {"red": Seat("hard"), "blue": Seat("human")}
    assert match.state.rules.name == "Tempered"
    match.play(Concede(side="red"))
    last = open_skirmishes(drive_app())
    assert not last.sees("Hardest level beaten")
    last.click("card.duel")
    assert last.sees("Hardest level beaten: Hard")
    assert [id for id in last.ids() if id.startswith("stars.")] == ["stars.duel"]


def test_friends_names_follow_them_to_their_sides(drive_app):
    game = drive_app()
    game.click("skirmish")
    game.fill("name.0", "Niccolò")
    game.fill("name.1", "{0} [b]")
    game.click("side.blue")
    game.click("fight.friend")
    seats = game.screen.match.seats
    assert (seats["blue"].name, seats["red"].name) == ("Niccolò", "{0} [b]")


def test_own_files_show_up_and_broken_ones_stop_nothing(drive_app, home):
    written(home / "scenarios" / "bridge.toml", SCENARIO)
    written(home / "scenarios" / "typo.toml", SCENARIO.replace("ogre", "ogr"))
    written(home / "rulesets" / "mine.toml", 'name = "Mine"\ncharge.damage = 9')
    written(home / "rulesets" / "bad.toml", "charge.damag = 9")
    written(home / "fighters" / "torn.toml", "[roster")
    game = open_skirmishes(drive_app())
    assert game.sees(str(home))
    assert game.has("broken.rulesets/bad.toml")
    assert game.has("broken.fighters/torn.toml")
    game.click("broken.scenarios/typo.toml")
    assert game.sees('did you mean "ogre"')
    game.key("escape")
    game.click("card.own/bridge.toml")
    assert game.sees("Cellar [red] {0}")
    assert game.misfits() == []
    game.choose("ruleset", "own/mine.toml")
    game.click("fight.friend")
    state = game.screen.match.state
    assert (state.sides, state.rules.values["charge"]["damage"]) == (("north", "south"), 9)


def test_the_cards_get_their_pictures_after_their_names_and_then_the_window_idles(drive_app):
    game = open_skirmishes(drive_app())

    def pictured():
        return [type(each) for each in game.screen.layer.placed if each.rect.size == (72, 48)]

    assert set(pictured()) == {Canvas}
    game.wait_until(lambda: game.step() is None)
    assert set(pictured()) == {Picture}


def test_a_scene_has_a_card_with_the_position_that_it_was_saved_in(drive_app, home):
    written(home / "scenes" / "cellar.toml", SCENE)
    written(home / "scenarios" / "cellar.toml", SCENARIO)
    written(home / "scenes" / "blank.toml", 'grid = "..."\nsandbox = true')
    game = open_skirmishes(drive_app())
    assert game.has("card.own/cellar.toml") and not game.sees("blank")
    game.click("card.scene/cellar.toml")
    assert "2 against 1" in game.texts("card.scene/cellar.toml") and game.sees("in round 2")
    game.click("fight.friend")
    assert game.screen.match.state.order.round == 2


def test_the_menus_draw_own_gear_as_what_it_is_like(drive_app, home, monkeypatch):
    own = '[weapons.yew]\nlike = "bow"\n[roster.robin]\nweapon = "yew"\nfigure = "rogue"'
    written(home / "fighters" / "robin.toml", own)
    written(home / "scenarios" / "wood.toml", SCENARIO.replace("ogre", "robin"))
    drawn, render = set(), profile_widgets._render_figure
    monkeypatch.setattr(profile_widgets, "_render_figure", lambda *a: drawn.add(a[0]) or render(*a))
    game = open_skirmishes(drive_app())
    game.click("card.own/wood.toml")
    assert {look.weapon for look in drawn if look.figure == "rogue"} == {"bow"}


def test_a_cards_map_shows_the_fighters_and_the_gear_as_they_lie(drive_app, home):
    steps = '''step = [{do = "status", fighter = "bo", status = "prone"}]
    item = [{item = "yew", at = [2, 0]}]
    weapons.yew.like = "bow"'''
    written(home / "scenes" / "wood.toml", steps + SCENARIO)
    game = open_skirmishes(drive_app())
    with (
        patch.object(art, "item", wraps=art.item) as item,
        patch.object(art, "figure", wraps=art.figure) as figure,
    ):
        game.click("card.scene/wood.toml")
    assert [call.args[0] for call in item.call_args_list] == ["bow"]
    assert any(call.args[0].prone for call in figure.call_args_list)


def rules_of_next_fight(game, card):
    game.click(f"card.{card}")
    game.click("fight.computer")
    return game.screen.match.state.rules.name


def test_a_first_fight_is_two_clicks_away_under_the_standard_rules(drive_app):
    game = drive_app()
    game.click("skirmish")
    assert game.widget("rules.default").selected and game.sees("moves of its own")
    game.click("fight.computer")
    assert game.screen.match.state.rules.name == "Standard"


def test_the_heroic_rules_carry_over_to_cards_with_no_choice_of_their_own(drive_app, home):
    written(home / "scenarios" / "cellar.toml", SCENARIO)
    game = open_skirmishes(drive_app())
    game.click("card.pit")
    game.click("rules.default")
    game.click("card.bridge")
    game.click("rules.heroic")
    game.click("card.tavern")
    game.choose("ruleset", "tempered")
    cards = ("bridge", "duel", "pit", "tavern", "own/cellar.toml")
    played = [rules_of_next_fight(open_skirmishes(drive_app()), card) for card in cards]
    assert played == ["Heroic", "Heroic", "Standard", "Tempered", "Standard"]


def test_a_card_shows_who_starts_wounded(drive_app):
    game = open_skirmishes(drive_app())
    with patch.object(profile_widgets, "health_pips", wraps=profile_widgets.health_pips) as bar:
        game.click("card.cavalry")
    assert {call.args[:2] for call in bar.call_args_list} == {(5, 7)}
