import click
import pytest

from game.battle.actions.concede import Concede
from game.files.content.search_paths import SCENARIOS
from game.files.user.settings import StandingOrders, open_settings
from game.play.launch import open_target
from game.play.match.match import Seat
from game.ui.kit import Canvas, Picture
from game.ui.kit.layer import Layer
from game.ui.screens.menus.key_tables import key_tables
from tests.own_files import SCENARIO, open_field, written
from tests.play.matches import comeback


def showing(game):
    return type(game.screen).__name__


def at_the_cards(game):
    game.click("skirmish")
    game.wait_until(lambda: not game.screen.loading)
    return game


@pytest.mark.parametrize(("button", "blue"), [("computer", "normal"), ("friend", "human")])
def test_two_clicks_lead_to_the_bridge(drive_app, button, blue):
    game = drive_app()
    assert game.has("offer.take")
    game.click("skirmish")
    game.click(f"fight.{button}")
    match = game.screen.match
    assert (match.info.scenario, len(match.state.fighters)) == ("bridge", 6)
    assert match.seats == {"red": Seat("human"), "blue": Seat(blue)}


def test_two_keys_lead_to_the_bridge(drive_app):
    game = drive_app()
    game.key("enter", "enter")
    assert game.screen.match.info.scenario == "bridge"


@pytest.mark.parametrize(
    "entry", ["custom", "drills", "lab", "saves", "rules", "settings", "keys", "offer.take"]
)
def test_every_entry_of_the_menu_leads_somewhere(drive_app, entry):
    game = drive_app()
    game.tab_to(entry)
    game.key("enter")
    assert showing(game) != "TitleScreen"


def test_quit_closes_the_window(drive_app):
    game = drive_app()
    game.click("quit")
    assert game.window.screens == []


def test_the_first_drill_is_offered_until_it_is_turned_down(drive_app):
    drive_app().click("offer.drop")
    assert not drive_app().has("offer.take")


def test_a_drill_named_on_the_command_line_is_played_as_a_drill(drive_app):
    game, last = drive_app(), SCENARIOS.shipped()[-1]
    game.app.routes.launch(open_target(last.stem))
    assert (showing(game), game.screen.match.info.scenario) == ("DrillScreen", last.stem)


def test_continue_goes_on_with_the_battle_of_an_earlier_launch(drive_app):
    game = drive_app()
    assert not game.has("continue")
    game.click("skirmish")
    game.click("fight.friend")
    state = game.screen.match.state
    later = drive_app()
    later.click("continue")
    assert later.screen.match.state == state


def test_a_card_remembers_its_choices_and_the_hardest_level_beaten(drive_app):
    game = at_the_cards(drive_app())
    game.click("card.duel")
    game.click("side.blue")
    game.choose("level", "hard")
    game.choose("ruleset", "tempered")
    later = at_the_cards(drive_app())
    later.click("card.duel")
    later.click("fight.computer")
    match = later.screen.match
    assert match.seats == {"red": Seat("hard"), "blue": Seat("human")}
    assert match.state.rules.name == "Tempered"
    match.play(Concede(side="red"))
    last = at_the_cards(drive_app())
    assert not last.sees("Hardest level beaten")
    last.click("card.duel")
    assert last.sees("Hardest level beaten: Hard")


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
    game = at_the_cards(drive_app())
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


def test_the_cards_get_their_pictures_after_their_names_and_then_the_window_rests(drive_app):
    game = at_the_cards(drive_app())

    def pictured():
        return [type(each) for each in game.screen.layer.placed if each.rect.size == (72, 48)]

    assert set(pictured()) == {Canvas}
    game.wait_until(lambda: game.step() is None)
    assert set(pictured()) == {Picture}


def test_the_data_folder_is_made_and_named_where_no_file_manager_starts(
    drive_app, home, monkeypatch
):
    monkeypatch.setattr(click, "launch", lambda _folder: 1)
    game = drive_app()
    game.click("settings")
    game.click("folder.open")
    assert game.sees(f"No file manager could be started. The folder is {home}")
    assert (home / "maps").is_dir()


def test_the_page_of_keys_has_those_of_the_replay_and_the_lab(drive_app):
    listed = {
        title: {key for keys, _meaning in table for key in keys}
        for title, table in key_tables().items()
    }
    game = drive_app()

    def unlisted(*titles):
        game.step()
        keys = {getattr(each, "hotkey", None) for each in game.screen.layer.placed} - {None}
        assert keys
        return keys.difference(*(listed[title] for title in ("Everywhere", *titles)))

    game.app.routes.show_replay(comeback())
    assert unlisted("Replays") == set()
    game.app.routes.open_lab()
    assert unlisted("Lab", "Your turn", "Actions") == set()


def test_settings_apply_at_once_and_are_remembered(drive_app):
    game = drive_app()
    game.click("settings")
    game.choose("language", "it")
    assert game.sees("Impostazioni")
    game.choose("text", 150)
    game.choose("animation", "off")
    game.choose("clash", "favoured")
    game.tab_to("volume")
    game.key("left", "left")
    later = drive_app()
    settings = later.app.settings
    assert (later.window.text_scale, later.sees("Schermaglia")) == (1.5, True)
    assert (settings.volume, settings.animation) == (0.5, "off")
    assert settings.orders == StandingOrders(clash="favoured")


def test_full_screen_by_its_key_is_remembered_too(drive_app):
    drive_app().key("f11")
    assert open_settings().value.full_screen


def test_damaged_settings_are_told_of(drive_app, home):
    written(home / "settings.json", '{"language": "en", "volume": "loud"}')
    assert drive_app().sees("settings.json: the file is damaged")


def test_play_goes_on_in_a_folder_that_cannot_be_written(drive_app, home):
    written(home, "a file where the folder should be")
    game = drive_app()
    game.click("skirmish")
    game.choose("level", "easy")
    assert game.sees("cannot be written")
    game.click("fight.computer")
    match = game.screen.match
    assert match.seats["blue"] == Seat("easy")
    game.app.routes.show_title()
    game.click("continue")
    assert game.screen.match is match


def test_a_dropped_scenario_opens(drive_app, tmp_path):
    game = drive_app()
    game.drop(written(tmp_path / "cellar.toml", SCENARIO))
    assert game.screen.match.state.sides == ("north", "south")


def test_a_drop_never_costs_the_battle_in_progress(drive_app, tmp_path):
    game = drive_app()
    game.click("skirmish")
    game.click("fight.friend")
    battle = game.screen
    game.drop(written(tmp_path / "torn.tmx", "<map"))
    assert game.sees("torn.tmx")
    game.click("notice.ok")
    field = written(tmp_path / "field.tmx", open_field())
    game.drop(field)
    game.click("confirm.no")
    assert game.screen is battle
    game.drop(field)
    game.click("confirm.yes")
    assert showing(game) == "CustomSkirmishScreen"
    game.key("escape")
    game.click("continue")
    assert game.screen.match.state == battle.match.state


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(
    ("size", "text_scale"), [((1280, 720), 1), ((1920, 1080), 1), ((1280, 720), 2)]
)
def test_everything_fits(drive_app, home, monkeypatch, language, size, text_scale):
    written(home / "rulesets" / "torn.toml", "[charge")
    monkeypatch.setattr(Layer, "draw", lambda *_: None)  # the layout is enough, and much quicker
    game = drive_app(size=size, language=language, text_scale=text_scale)

    def visit(*buttons):
        for button in buttons:
            game.click(button)
            assert game.misfits() == [], button

    assert game.misfits() == []
    at_the_cards(game)
    for path in SCENARIOS.shipped_folders[0].glob("*.toml"):
        game.choose("card", path.stem)
        assert game.misfits() == [], path.stem
    visit("broken.rulesets/torn.toml", "notice.ok", "back")
    visit("drills", "back", "settings", "back", "keys", "back", "custom", "side.add", "side.add")
    game.choose("1.player", "human")
    visit("0.squad", "kept")
    game.fill("squad.name", "W" * 40)
    visit("squad.keep", f"delete.{'W' * 40}", "confirm.no", "squad.close", "done", "place")
