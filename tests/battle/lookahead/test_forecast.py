"""For every kind of step, the forecast is what rolling it gives."""

from collections import Counter
from math import sqrt

import pytest

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.command import Refused, command_from
from game.battle.ecs.events import Contested, Crashed, Struck, TookEffect
from game.battle.state.components import Seed
from tests.staging import staged

ROLLS = 400
STRONG = {"dexterity": 6, "initiative": 12}
GRAPPLE = {
    "do": "grapple",
    "target": "B",
    "rolls": {"attack": 9, "gambit": 2, "control": 4, "resist": 1},
}
HOLD = {"do": "hold", "target": "B", "rolls": {"attack": 9}}
END = {"do": "end"}
SAME_TICK = {"initiative": 12, "wits": 1}


def case(step, drawing="AB..", before=(), **fighters):
    named = "-".join(str(value) for key, value in step.items() if key != "target")
    return pytest.param(
        drawing, {"A": STRONG, "B": {"initiative": 3}} | fighters, before, step, id=named
    )


def at_b(do, **keys):
    return {"do": do, "target": "B", **keys}


CASES = [
    case(at_b("attack")),
    case(at_b("attack", kind="decisive")),
    case(at_b("attack", react="clash"), B=SAME_TICK),
    case(at_b("attack", kind="decisive", react="clash-decisive"), B=SAME_TICK),
    case(at_b("attack", react="stand"), B={"statuses": ("prone",)}),
    case(at_b("grapple")),
    case(at_b("grapple", react="clash"), B=SAME_TICK),
    case({"do": "savage"}, before=[GRAPPLE]),
    case({"do": "savage", "kind": "decisive"}, before=[GRAPPLE]),
    case({"do": "slam"}, before=[GRAPPLE]),
    case({"do": "slam", "kind": "decisive"}, before=[GRAPPLE]),
    case(at_b("disarm")),
    case(at_b("unhorse"), B={"mount": "horse", "initiative": 3}),
    case(at_b("clip"), B={"flies": True, "height": "low", "terrain": "_", "initiative": 2}),
    case(at_b("clip", item="sword"), "A.B", B={"flies": True, "height": "high"}),
    case(at_b("trip", kind="decisive"), B={"wounds": 4}),
    case(at_b("feint")),
    case(at_b("sunder")),
    case(at_b("charge"), "A^....B", A=STRONG | {"wounds": 1}),
    case(at_b("hold")),
    case({"do": "escape"}, before=[HOLD, END]),
    case(END, before=[HOLD], A=STRONG | {"melee": 7}, B={"mob": True}),
    case(at_b("throw"), "A.B"),
    case(at_b("shove"), "AB._"),
    case(at_b("shove", kind="decisive"), "AB^.", B={"wounds": 4}),
    case({"do": "hide"}, "A.B", A={"terrain": "*"}),
]


def observe(events, after, forecast):
    struck = [event.outcome for event in events if isinstance(event, Struck)]
    won = [
        e for e in events if isinstance(e, Contested) and e.won and e.contest.pool.by == forecast.by
    ]
    hit = struck[0].winner == forecast.by if struck else bool(won)
    certain = events[0].command.do == "end"
    return {
        "hit": hit,
        "effect": any(isinstance(e, TookEffect) for e in events) if struck else hit or certain,
        "crash": Crashed(forecast.target) in events,
        "out": forecast.target is not None and after[forecast.target].position is None,
        f"damage {struck[0].damage if struck and hit else 0}": True,
        f"ends {summary(after)}": True,
    }


def summary(state):
    return [(f.position, f.health, f.gear.wielded is None, f.statuses) for f in state.fighters]


@pytest.mark.parametrize(("drawing", "fighters", "before", "step"), CASES)
def test_the_forecast_is_what_rolling_gives(drawing, fighters, before, step):
    battle = staged(drawing, **fighters)
    for earlier in before:
        battle.play(command_from(earlier))
    command = command_from(step)
    forecast, mark, seen = battle.forecast(command), battle.mark(), Counter()
    for seed in range(ROLLS):
        with battle.opened() as world:
            world.put(Seed(seed))
        events = battle.play(command)
        if battle.state().pending:
            events += battle.play(React())
        seen.update(key for key, so in observe(events, battle.state(), forecast).items() if so)
        battle.rollback(mark)
    expected = Counter({key: getattr(forecast, key) for key in ("hit", "effect", "crash", "out")})
    expected.update({f"damage {amount}": chance for amount, chance in forecast.damage.items()})
    for branch in forecast.branches:
        expected[f"ends {summary(branch.state)}"] += branch.chance
    assert len(forecast.branches) > 1
    for key in {*expected, *seen}:
        chance = min(expected[key], 1)
        error = 4 * sqrt(chance * (1 - chance) / ROLLS) + (2 / ROLLS if chance else 0)
        assert seen[key] / ROLLS == pytest.approx(chance, abs=error + 1e-9), key


def test_every_action_that_rolls_is_among_those_cases():
    tried = {each.values[3]["do"] for each in CASES}
    assert {action.id for action in BUILT_IN_ACTIONS if action.has_attack_roll} <= tried


def test_a_forecast_tells_the_attacker_what_the_target_could_answer():
    battle = staged("AB", B={"initiative": 10, "wits": 1})
    assert battle.forecast(PlainAttack(target="B")).offers == ("clash", "clash-decisive")


def test_a_pending_answer_is_forecast_as_if_it_had_been_given_beforehand():
    battle = staged("AB", B={"initiative": 10, "wits": 1})
    beforehand = battle.forecast(PlainAttack(target="B", react="clash"))
    battle.play(PlainAttack(target="B"))
    asked = Battle(battle.state()).forecast(React(answer="clash"))
    assert (asked.by, asked.hit, asked.damage) == ("A", beforehand.hit, beforehand.damage)


def test_a_dash_and_an_attack_are_forecast_together():
    battle = staged("A.B")
    with pytest.raises(Refused):
        battle.forecast(PlainAttack(target="B"))
    together = battle.forecast(Dash(to=(1, 0)), PlainAttack(target="B"))
    assert together.hit == staged("AB").forecast(PlainAttack(target="B")).hit
