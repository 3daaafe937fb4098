import pytest

from game.battle import edits
from game.battle.actions.attack import PlainAttack
from game.battle.actions.charge import Charge
from game.battle.actions.end import End
from game.battle.actions.react import React
from game.battle.actions.savage import Savage
from game.battle.edits.resume import FighterPatch
from game.battle.state.components import Initiative
from game.battle.state.statuses import Ends, Status
from game.model.gear import Armour, Weapon
from game.model.profile import Profile
from game.model.terrain import Terrain
from game.text.say import has_message
from tests.staging import picture, staged


def status(battle, fighter):
    return battle.sheet(fighter).status


def test_fighters_are_added_copied_moved_and_removed():
    battle = staged("AB...")
    battle.play(edits.Add(id="C", side="red", at=(4, 0)))
    battle.play(edits.Copy(fighter="B", id="D", at=(3, 0)))
    battle.play(edits.Place(fighter="A", at=(2, 0)))
    battle.play(edits.Remove(fighter="B"))
    assert picture(battle) == "..ADC"
    assert battle.track() == [("A",), ("D",), ("C",)]


def test_an_edit_is_taken_back_like_any_command():
    battle = staged("AB.")
    before, mark = battle.state(), battle.mark()
    battle.play(edits.Add(id="C", side="red", at=(2, 0)))
    battle.play(edits.Remove(fighter="A"))
    battle.rollback(mark)
    assert battle.state() == before


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (edits.Place(fighter="A", at=(1, 0)), "bad_edit.same_square"),
        (edits.Place(fighter="A", at=(3, 0)), "bad_edit.on_wall"),
        (edits.Place(fighter="A", at=(4, 0)), "bad_edit.on_chasm"),
        (edits.Place(fighter="A", at=(9, 0)), "bad_edit.off_map"),
        (edits.Place(fighter="Z", at=(2, 0)), "wrong_target.unknown"),
        (edits.Paint(terrain=Terrain.BARRIER, squares=((0, 0),)), "bad_edit.on_barrier"),
        (edits.Add(id="A", side="red", at=(2, 0)), "bad_edit.same_id"),
        (
            edits.Add(id="C", side="red", at=(2, 0), profile=Profile(mount="x")),
            "bad_edit.not_ridden",
        ),
        (edits.Set(fighter="A", wounds=7), "bad_edit.wounds"),
        (edits.Set(fighter="A", height="low"), "bad_edit.no_wings"),
        (edits.Set(fighter="A", name=" "), "bad_edit.nameless"),
        (edits.SetGear(fighter="A", weapon="barrel"), "bad_edit.not_wielded"),
        (edits.SetGear(fighter="A", durability={"sword": 11}), "bad_edit.durability"),
        (edits.SetStatus(fighter="A", status="held"), "bad_edit.needs_bind"),
        (edits.SetStatus(fighter="A", status="restrained"), "bad_edit.needs_grip"),
        (edits.Define(weapon=Weapon("gun", "gun", "ranged")), "bad_edit.weapon"),
        (edits.Define(armour=Armour("sword", "sword")), "bad_edit.two_kinds"),
        (edits.SetRules(change={"prone": {"dice": -1}}), "bad_edit.rule_value"),
        (edits.SetRules(change={"prone": {"dise": 1}}), "bad_edit.rule_key"),
        (edits.Resume(tick=("B",)), "bad_edit.position"),
        (edits.Resume(tick=("A",), attack={"do": "end"}), "bad_edit.no_such_attack"),
        (
            edits.Resume(fighters={"A": FighterPatch(statuses=(Status("odd"),))}),
            "bad_edit.position",
        ),
        (
            edits.Resume(fighters={"A": FighterPatch(initiative=Initiative(10**9))}),
            "bad_edit.position",
        ),
    ],
)
def test_an_edit_that_would_break_the_battle_is_refused(edit, code):
    assert staged("AB.#_").check(edit).code == code
    assert has_message(code)


def test_nobody_is_prone_in_the_air():
    battle = staged("AB", A={"flies": True, "height": "low"})
    assert battle.check(edits.SetStatus(fighter="A", status="prone")).code == "bad_edit.prone_aloft"


def test_a_grapple_can_be_set_up_and_ends_when_the_two_are_parted():
    battle = staged("AB..")
    battle.play(edits.Bind(fighter="A", target="B", control=2))
    assert (status(battle, "A"), status(battle, "B")) == (("grappling",), ("grappled",))
    assert battle.check(Savage()) is None
    battle.play(edits.Place(fighter="B", at=(3, 0)))
    assert (status(battle, "A"), status(battle, "B"), battle.state()["A"].control) == ((), (), None)


def test_a_status_ends_when_it_was_set_to():
    battle = staged("AB")
    battle.play(edits.SetStatus(fighter="A", status="guarding", ends=Ends("until", "B")))
    assert battle.sheet("A").defence.total == 7
    battle.play(End())
    assert status(battle, "A") == ()


def test_a_broken_weapon_leaves_the_hand_and_repair_mends_it():
    battle = staged("AB")
    battle.play(edits.SetGear(fighter="A", durability={"sword": 0}))
    assert battle.sheet("A").stance.weapon.id == "unarmed"
    battle.play(edits.Repair(fighter="A"))
    assert [item.durability for item in battle.state()["A"].gear.carried] == [10]


def test_equal_initiative_makes_a_clash_possible():
    battle = staged("AB")
    battle.play(edits.Set(fighter="B", initiative=10))
    assert "clash" in battle.forecast(PlainAttack(target="B")).offers


def test_a_question_outlasts_an_edit_that_leaves_the_attack_possible():
    battle = staged("A......B", B={"initiative": 10, "wits": 1})
    battle.play(Charge(target="B"))
    battle.play(edits.Set(fighter="B", traits={"melee": 9}))
    assert battle.check(React(answer="clash")) is None


def test_an_attack_that_an_edit_makes_impossible_is_called_off_and_costs_nothing():
    battle = staged("AB..", B={"initiative": 10, "wits": 1})
    battle.play(PlainAttack(target="B"))
    events = battle.play(edits.Place(fighter="B", at=(3, 0)))
    assert events[-1].message.code == "edit.called_off"
    assert (battle.state().pending, battle.state()["A"].turn.mains) == (None, ())


def test_a_battle_that_is_over_goes_on_when_the_fallen_come_back():
    battle = staged("AB.", B={"wounds": 6})
    battle.play(PlainAttack(target="B", kind="decisive", rolls={"attack": 9, "damage": 3}))
    assert battle.result.winner == "red"
    battle.play(edits.Place(fighter="B", at=(2, 0)))
    assert (battle.result, battle.state().order.active) == (None, "B")
    assert battle.state()["B"].health.wounds == 0
