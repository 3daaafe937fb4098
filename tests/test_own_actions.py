"""Three actions that the game has never seen are listed, previewed, saved and used."""

import pytest
from msgspec.structs import replace

from game.ai.players import plan
from game.battle.actions import ACTION_SOURCES
from game.battle.commands.action import Action, ActionSpec, Listing
from game.battle.commands.command import COMMANDS
from game.battle.ecs import requests as r
from game.battle.state.statuses import STATUS_KINDS, StatusKind
from game.board.lines import offsets_within, steps_between
from game.model.message import message
from game.model.sections import BoardRules
from game.play.lab.options import options
from game.play.match.saving import load_match, save_named
from game.text.catalog import ENGLISH, catalog
from game.ui.board import Area
from game.ui.panels.action_info import TECHNIQUE_KEYS
from tests.staging import staged
from tests.ui.battle_driver import BattleDriver, staged_match

RANGE = 4
"""In steps."""
INSPIRED = STATUS_KINDS.pop(StatusKind("inspired", lambda rules: {"attack": 10}).name)


class Cast(Action, frozen=True, kw_only=True):
    """One command for all three, as actions that are defined in data will have."""

    spell: str
    target: str | None = None
    to: tuple[int, int] | None = None

    @property
    def action_id(self):
        return self.spell

    @property
    def aim(self):
        return self.target or self.to

    def spec(self, world):
        return SPELLS[self.spell]

    @classmethod
    def squares(cls, spec, world, actor):
        (x, y), near = actor.at, offsets_within(2 * RANGE, world.rules[BoardRules])
        return [(x + dx, y + dy) for dx, dy, _ in near if (x + dx, y + dy) in world.grid]

    def check(self, world, actor):
        square = self.to or world[self.target].at
        in_range = steps_between(actor.at, square) <= RANGE
        return None if in_range else message("out_of_reach.item", item=self.spell)

    def perform(self, world, actor):
        if self.spell == "inspire":
            return [r.AddStatus(self.target, INSPIRED.through(self.target))]
        if self.spell == "smite":
            return [r.Wound(self.target, 5, "blow")]
        near = (foe for foe in world.enemies_of(actor) if steps_between(foe.at, self.to) <= 1)
        return [r.Wound(foe.id, 5, "blow") for foe in near]


SPELLS = {
    spell: ActionSpec(
        id=spell,
        command=Cast,
        listing=Listing("maneuver", "8.13", key, "star-circle"),
        targeting=targeting,
        preset=(("spell", spell),),
    )
    for spell, key, targeting in (
        ("smite", "4", "enemy"),
        ("blast", "5", "square"),
        ("inspire", "6", "ally"),
    )
}
FORMS = {
    "smite": Cast(spell="smite", target="B"),
    "blast": Cast(spell="blast", to=(4, 0)),
    "inspire": Cast(spell="inspire", target="C"),
}
FIELD = "A..B.D C....."
each_spell = pytest.mark.parametrize("spell", SPELLS)


@pytest.fixture(autouse=True)
def known(monkeypatch):
    """The spells that A knows: all of them, unless a test takes some out."""
    spells = dict(SPELLS)

    def source(world, fighter):
        return spells.values() if fighter.id == "A" else ()

    monkeypatch.setattr(Cast, "do", "cast", raising=False)
    monkeypatch.setitem(COMMANDS, "cast", Cast)
    monkeypatch.setitem(STATUS_KINDS, "inspired", INSPIRED)
    for code in (*(f"action.{spell}" for spell in SPELLS), "status.inspired"):
        monkeypatch.setitem(catalog(ENGLISH), (None, code), code.split(".")[1].title())
    ACTION_SOURCES.append(source)
    yield spells
    ACTION_SOURCES.remove(source)


@pytest.fixture
def game():
    driver = BattleDriver(staged_match(FIELD), size=(1920, 1080))
    yield driver
    driver.window.close()


def wounds(state):
    return [fighter.health.wounds for fighter in state.fighters]


@each_spell
def test_it_is_listed_for_its_owner_alone(spell):
    battle = staged(FIELD)
    assert SPELLS[spell] in set(battle.actions("A")) - set(battle.actions("B"))
    assert FORMS[spell] in set(battle.legal())


def test_each_is_aimed_as_it_declares():
    battle = staged(FIELD)
    assert [form.aim for form in battle.legal(SPELLS["smite"])] == ["B"]
    assert [form.aim for form in battle.legal(SPELLS["inspire"])] == ["C"]
    assert (4, 0) in [form.aim for form in battle.legal(SPELLS["blast"])]


def test_it_spends_the_main_action():
    battle = staged(FIELD)
    battle.play(FORMS["smite"])
    assert battle.why_not(SPELLS["blast"]).code == "no_action.main"


def test_the_lab_compares_one_that_is_aimed_at_an_enemy():
    (smite,) = (row for row in options(staged(FIELD), "B") if row.command == FORMS["smite"])
    assert smite.forecast.wounds("B") == 5


def test_sure_wounds_are_previewed_and_dealt(game):
    game.click("action.smite")
    assert game.tags() == ["5 wounds"] and wounds(game.state) == [0, 0, 0, 0]
    game.click("commit")
    assert wounds(game.state) == [0, 5, 0, 0]


def test_a_square_is_pointed_at_held_and_played(game):
    game.click("action.blast")
    assert any((4, 0) in area.squares and (3, 0) in area.squares for area in game.marks(Area))
    game.point_at((2, 0))
    assert game.tags() == ["5 wounds"]
    game.click_on((4, 0))
    assert game.tags() == ["5 wounds"] * 2 and game.played() == []
    game.click_on((4, 0))
    assert wounds(game.state) == [0, 5, 0, 5] and game.state["A"].position.square == (0, 0)


def test_a_square_is_aimed_at_by_keyboard_alone(game):
    game.key("5", *["right"] * 4, "enter", "enter")
    assert wounds(game.state) == [0, 5, 0, 5]


def test_help_for_an_ally_is_previewed_and_given(game):
    game.key("6")
    assert game.tags() == ["Inspired"]
    game.key("enter")
    assert game.match.battle.sheet("C").withering_attack.total == 20


@each_spell
def test_it_is_saved_and_replayed(spell):
    match = staged_match(FIELD)
    match.play(FORMS[spell])
    loaded = load_match(save_named(match, spell))
    assert [ply.command for ply in loaded.history] == [FORMS[spell]]
    assert loaded.state == match.state != match.state_at(0)


def turn_of_normal(battle):
    played = []
    while battle.state().order.active == "A":
        for command in plan("normal", battle.state(), seed=1):
            battle.play(command)
            played.append(command.action_id)
    return played


@pytest.mark.parametrize("drawing", ["AB.... C.....", "A.......B C........"], ids=["near", "far"])
def test_normal_deals_sure_wounds(known, drawing):
    del known["blast"]
    battle = staged(drawing)
    assert "smite" in turn_of_normal(battle)
    assert battle.state()["B"].health.wounds == 5


def test_normal_catches_two_enemies_in_a_blast():
    battle = staged(FIELD)
    assert "blast" in turn_of_normal(battle)
    assert wounds(battle.state()) == [0, 5, 0, 5]


def test_normal_lends_dice_to_the_ally_who_can_use_them(known):
    del known["smite"], known["blast"]
    battle = staged("A_.CB", A={"weapon": "unarmed"}, B={"initiative": 3})
    assert "inspire" in turn_of_normal(battle)


def test_normal_does_not_give_up_a_kill_to_lend_dice(known):
    del known["smite"], known["blast"]
    battle = staged("AB C.", A={"initiative": 25, "melee": 12}, B={"wounds": 6})
    assert "inspire" not in turn_of_normal(battle)


@pytest.mark.parametrize("language", ["en", "it"])
def test_twelve_with_no_key_of_their_own_each_get_a_place_and_a_key(known, monkeypatch, language):
    smite = known["smite"]
    known.clear()
    for number in range(12):
        spell = f"spell{number}"
        listing = replace(smite.listing, hotkey="")
        known[spell] = replace(smite, id=spell, listing=listing, preset=(("spell", spell),))
        monkeypatch.setitem(SPELLS, spell, known[spell])
        monkeypatch.setitem(catalog(ENGLISH), (None, f"action.{spell}"), f"Fire lance {number}")
    monkeypatch.setattr(Cast, "perform", lambda *_: [])
    game = BattleDriver(staged_match("AB."), language=language)
    assert {"attack", *known} < set(game.bar()) and game.misfits() == []
    for key, spell in zip(TECHNIQUE_KEYS, known.values(), strict=True):
        game.key(key)
        assert game.battle.picker.action == spell
    game.window.close()
