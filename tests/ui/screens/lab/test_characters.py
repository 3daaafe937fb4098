"""Writing characters on the sheet, and using them."""

import pytest

from game.battle.edits import Set
from game.files.content.reader import all_content
from game.model.traits import CustomCounter, FreeSpecialty, Traits
from game.ui.kit.layer import Layer
from tests.pictures import picture_file


@pytest.fixture
def undrawn(monkeypatch):
    monkeypatch.setattr(Layer, "draw", lambda *_: None)  # the layout is enough, and much quicker


def blank_sheet(game, name=""):
    game.key("ctrl+3", "ctrl+n")
    game.type(name)
    return game


def numbers(game):
    texts = game.texts("character.numbers")
    return dict(zip(texts[1::2], texts[::2], strict=True))


def add_extras(game):
    game.choose("specialty.add", "melee")
    game.type("giants")
    game.click("counter.add")
    game.type("Motes")
    game.key("tab", "9", "tab", "1", "3")


def test_a_blank_sheet_is_filled_by_keyboard_and_its_numbers_follow(open_lab):
    game = blank_sheet(open_lab(), "Livia")
    assert game.screen.draft.profile.traits == Traits()
    for rating in "35342105":
        game.key("tab", rating)
    game.tab_to("gear.weapon")
    game.choose("gear.weapon", "sword")
    game.tab_to("body.natural_soak")
    game.type("12")
    assert numbers(game) == {
        "Join Battle": "4",
        "Withering dice": "12",
        "Decisive dice": "10",
        "Raw damage": "12",
        "Parry": "6",
        "Evasion": "3",
        "Soak": "15",
        "Move": "13",
    }
    assert "Natural soak" in game.tooltip("character.number.6")
    game.key("tab", "tab", "tab", "tab")
    game.type("-0 -1x2 Inc")
    game.key("ctrl+s", "up", "up", "enter")
    assert game.lab.model.state["livia"].traits == Traits(
        3, 5, 3, 4, 2, brawl=1, melee=5, natural_soak=12, health=(0, 1, 1)
    )


def test_a_kept_character_is_changed_on_the_same_sheet(open_lab, home):
    game = blank_sheet(open_lab(), "Livia")
    add_extras(game)
    game.click("gear.weapon.edit")
    game.fill("gear_editor.name", "Daiklave")
    game.click("gear_editor.ok")
    game.click("technique.add")
    game.key("down", "enter", "ctrl+s")
    first = all_content().roster["livia"]
    assert first.traits.counters == (CustomCounter("Motes", 9, 13),)
    assert first.weapon == "daiklave" and len(first.traits.techniques) == 1

    game.click("add.sheet")
    assert game.screen.draft.profile == first
    game.fill("character.name", "Livia the Red")
    game.choose("specialty.add", "melee")
    game.choose("specialty.melee.1", "daiklave")
    game.click("character.keep")
    changed = all_content().roster["livia"]
    assert changed.name == "Livia the Red"
    assert changed.traits.specialties == {"melee": (FreeSpecialty("giants"), "daiklave")}
    assert len(list(home.glob("fighters/roster_*"))) == 1

    before = game.lab.model.state
    game.click(game.at(2, 2))
    assert game.lab.model.fighter.gear.wielded.id == "daiklave"
    game.key("ctrl+z")
    assert game.lab.model.state == before


def test_nothing_typed_is_lost(open_lab, undrawn, home, tmp_path):
    game = blank_sheet(open_lab())
    sheet = game.screen
    game.fill("ability.melee", "4")
    game.key("ctrl+s")
    assert game.sees("Give it a name")
    game.type("Livia")
    game.key("tab", "9", "9", "ctrl+s")
    assert game.sees("Must be from 0 to 30") and game.focus == "attribute.strength"
    game.type("3")

    torn = picture_file(tmp_path / "torn.png")
    torn.write_bytes(torn.read_bytes()[:80])
    game.drop(torn)
    assert game.sees("torn.png: the picture is damaged")
    game.click("notice.ok")
    game.click("set.token")
    game.fill("browse.path", str(torn))
    assert game.sees("torn.png: the picture is damaged")
    game.drop(picture_file(tmp_path / "livia.png"))

    for leave in (lambda: game.key("escape"), game.close_window):
        leave()
        game.click("confirm.no")
    (home / "fighters").write_text("a file in the folder's place")
    game.key("ctrl+s")
    game.click("notice.ok")
    assert game.screen is sheet
    (home / "fighters").unlink()
    game.key("ctrl+s")
    livia = all_content().roster["livia"]
    assert livia.traits == Traits(strength=3, melee=4) and livia.token

    blank_sheet(game, "livia").key("ctrl+s")
    assert game.sees("You already have a character called")
    game.click("confirm.no")
    game.key("escape")
    game.click("confirm.yes")
    assert game.screen is game.lab and all_content().roster["livia"] == livia


def test_the_fighter_tab_places_one_and_keeps_its_counters_and_ticks_at_hand(open_lab):
    game = open_lab()
    model = game.lab.model
    game.click("tab.fighter")
    assert not any(id.startswith("at_hand") for id in game.ids())
    game.click("fighter.new")
    game.type("Livia")
    game.choose("gear.weapon", "sword")
    add_extras(game)
    game.key("ctrl+s")
    game.click(game.at(2, 2))
    assert model.state["livia"].position.square == (2, 2)

    placed = model.state
    game.click("at_hand.livia.counter.0.less")
    game.click("at_hand.livia.counter.0.less")
    game.click("at_hand.livia.melee.0")
    assert model.session.battle.sheet("livia").decisive_attack.total == 3
    game.click("fighter.sheet")
    assert game.texts("sheet.counters") == ["Motes\N{NO-BREAK SPACE}7/13"]
    assert game.sees("Melee (giants)")
    game.click("sheet.close")
    game.click("page.traits")
    game.click("counter.0.name")
    game.type(" left")
    assert model.state["livia"].traits.counters == (CustomCounter("Motes left", 7, 13),)
    game.key("ctrl+z", "ctrl+z", "ctrl+z")
    assert model.state == placed


def test_a_new_character_joins_a_squad_with_its_own_gear(drive_app):
    game = drive_app(animation="off")
    for button in ("custom", "0.squad", "clear", "character.new"):
        game.click(button)
    game.type("Livia")
    game.click("gear.weapon.edit")
    game.fill("gear_editor.name", "Daiklave")
    for button in ("gear_editor.ok", "character.keep", "done", "place", "fight"):
        game.click(button)
    assert game.screen.match.state["livia"].gear.wielded.id == "daiklave"


@pytest.mark.parametrize(("language", "text_scale"), [("it", 1), ("it", 2), ("en", 2)])
def test_it_all_fits(open_lab, undrawn, language, text_scale):
    game = blank_sheet(open_lab(language=language, text_scale=text_scale), "Livia")
    add_extras(game)
    game.fill("specialty.melee.0.words", "against the giants of the northern hills")
    game.choose("specialty.add", "martial_arts")
    game.choose("specialty.add", "awareness")
    assert game.misfits() == []
    game.key("ctrl+s", "up", "up", "enter", "f5")
    assert game.has("at_hand.livia.melee.0") and game.misfits() == []
    game.click("page.traits")
    assert game.misfits() == []


def test_a_changed_sheet_is_offered_to_the_one_on_the_board(open_lab):
    game = blank_sheet(open_lab(), "Grask")
    game.click("counter.add")
    game.fill("counter.0.most", "13")
    game.key("ctrl+s")
    game.click(game.at(2, 2))
    model = game.lab.model
    assert model.state["grask"].traits.counters == (CustomCounter("Motes", 13, 13),)
    model.edit(Set(fighter="grask", wounds=1, counters=(CustomCounter("Motes", 4, 13),)))
    game.click("add.sheet")
    game.fill("attribute.dexterity", "5")
    game.choose("gear.weapon", "sword")
    game.key("ctrl+s", "enter")
    grask = model.state["grask"]
    assert (grask.traits.dexterity, grask.gear.wielded.id) == (5, "sword")
    assert (grask.health.wounds, grask.traits.counters[0].value) == (1, 4)


def test_a_kept_character_is_deleted_from_its_sheet(open_lab, undrawn):
    game = blank_sheet(open_lab(), "Livia")
    assert not game.has("character.delete")
    game.key("ctrl+s")
    for button in ("add.sheet", "character.delete", "confirm.yes"):
        game.click(button)
    assert game.screen is game.lab and "livia" not in all_content().roster
