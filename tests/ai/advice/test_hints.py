import re
from random import Random

import pytest

from game.ai.advice.hints import hints
from game.ai.advice.reasons import reason_for
from game.ai.advice.threat_map import threat_map
from game.ai.difficulty import HARD
from game.ai.evaluation.evaluator import Evaluator
from game.ai.players import choose
from game.battle.actions.attack import PlainAttack
from game.battle.actions.concede import Concede
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.battle import Battle
from game.text.catalog import set_language
from game.text.names import turn_name
from game.text.say import has_message, say
from tests.ai.turns import SKILLED
from tests.battle.techniques.using import knowing, use
from tests.staging import staged


def test_the_first_hint_names_the_fall_and_its_exact_chance():
    battle = staged("AB_", A={"subterfuge": 0, "wits": 0, **SKILLED}, B={"initiative": -2})
    first, *others = hints(battle.state())
    assert first.commands[-1].do == "shove" and others
    chance = battle.forecast(*first.commands).out
    assert say(first.reason) == f"{chance:.0%} to send B into the chasm."
    set_language("it")
    assert say(first.reason) == f"{chance:.0%} di probabilità di far precipitare B nel baratro."


@pytest.mark.parametrize(
    ("drawing", "changes", "reason"),
    [
        ("A" + "." * 40 + "B", {}, "hint.closer"),
        ("A" + "." * 40 + "B", {"A": {"statuses": ("prone",)}}, "hint.rid"),
    ],
)
def test_a_hint_gives_the_reason_that_matters(drawing, changes, reason):
    assert hints(staged(drawing, **changes).state())[0].reason.code == reason


@pytest.mark.parametrize("subterfuge", [0, 9])
def test_a_likely_kill_comes_first_and_a_feint_before_it_names_it(subterfuge):
    battle = staged(
        "AB", A={"initiative": 16, "subterfuge": subterfuge, **SKILLED}, B={"wounds": 4}
    )
    kill = PlainAttack(target="B", kind="decisive")
    assert battle.forecast(kill).out == pytest.approx(0.84, abs=0.005)
    found = hints(state := battle.state())
    assert kill in found[0].turn and found[0].reason.code == "hint.out"
    assert all(hint.turn[-1].do != "feint" for hint in found)
    assert [hint.chance for hint in found] == sorted((hint.chance for hint in found), reverse=True)
    if subterfuge:
        assert turn_name(found[0].turn, state) == "Feint, then Attack (decisive) → B"
        chance = battle.forecast(*found[0].turn).out
        assert say(found[0].reason) == f"{chance:.0%} to put B out."


def test_a_reaction_has_hints_and_a_finished_battle_none():
    battle = staged("AB", A={"initiative": 8, "wits": 9}, B={"initiative": 8})
    battle.play(PlainAttack(target="B"))
    assert {hint.reason.code for hint in hints(battle.state())} == {
        "hint.clash",
        "hint.let_it_come",
    }
    battle.play(Concede(side="red"))
    assert hints(battle.state()) == ()


def test_hints_are_legal_and_worded_wherever_a_battle_wanders():
    odd = {"A": {"flies": True}, "B": {"weapon": "bow"}, "C": {"mount": "horse"}, "D": SKILLED}
    battle, rng = staged("A*^B .C_. :..D", items=[("barrel", (0, 1))], **odd), Random(4)
    for step in range(120):
        if (state := battle.state()).result:
            break
        for hint in hints(state) if step % 15 == 0 else ():
            trial = Battle(state)
            for command in hint.commands:
                trial.play(command)
            assert has_message(hint.reason.code) and not re.search("[{}]", say(hint.reason))
        battle.play(choose("random", state, rng.randrange(10**6)))


def threatened(battle):
    found = threat_map(battle.state(), "red")
    rows = battle.state().grid.rows
    marked = (["!" if (x, y) in found else c for x, c in enumerate(r)] for y, r in enumerate(rows))
    return " ".join(map("".join, marked))


def test_a_blade_threatens_a_move_and_a_step_and_a_wall_stops_it():
    assert threatened(staged("A.........B")) == "..!!!!!!!!."
    assert threatened(staged("A....#....B")) == ".....#!!!!."


def test_a_friend_in_a_doorway_shields_the_squares_behind():
    assert threatened(staged("A..C..B")) == "....!!."


def test_a_bow_threatens_what_it_can_come_to_see():
    battle = staged("A.#.... ..#.... ###...B", B={"weapon": "bow"})
    assert threatened(battle) == "..#!!!! ..#!!!! ###!!!."


def test_a_prone_enemy_and_a_flyer_threaten_what_they_reach():
    assert threatened(staged("A.....B", B={"statuses": ("prone",)})) == "....!!."
    assert threatened(staged("A.__..B", B={"flies": True})) == "!!__!!."


def test_the_threat_grows_with_the_enemies_and_their_initiative():
    def threat(**changes):
        battle = staged("BAD", A={"initiative": 30}, **changes)
        return threat_map(battle.state(), "red")[1, 0]

    mild, deadly = threat(), threat(B={"initiative": 25, **SKILLED})
    assert (mild.by, mild.level, deadly.level) == (("B", "D"), 1, 3)
    assert deadly.wounds > mild.wounds and deadly.drain > mild.drain


def test_the_drain_is_the_mean_of_the_exact_forecast():
    state = staged("AB", A={"weapon": "dagger", "brawl": 0}).state()
    exact = Battle(state).forecast(PlainAttack(target="B")).damage.mean(float)
    assert threat_map(state, "blue")[1, 0].drain == pytest.approx(exact, abs=0.01)


def test_ending_the_turn_is_not_called_best_below_a_better_hint():
    battle = staged("....AB.D", A={"initiative": 14}, B={"initiative": 0})
    battle.play(PlainAttack(target="B", rolls={"attack": 0}))
    _best, *others = hints(battle.state())
    assert [each.reason.code for each in others if each.turn == (End(),)] == ["hint.pass"]


def test_an_area_that_holds_one_enemy_after_a_dash_is_explained_as_a_blow_at_it():
    keys = 'target = "self"; area = 3; roll = "attack"; damage = "full"'
    with knowing(keys, "A....B").opened() as world:
        evaluator = Evaluator(world, world["A"], HARD, frozenset())
        reason = reason_for(evaluator, [Dash(to=(4, 0)), use()])
    assert "B" in say(reason) and "%" in say(reason)
