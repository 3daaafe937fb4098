import pytest

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.react import React
from game.battle.ecs.events import Rolled
from game.files.scenario.drills import drills
from game.play.script.drills import drill_command, drill_match, is_passed, tip
from game.text.rulebook import rulebook
from tests.play.script.drill_odds import DrillOdds, rivals

DRILLS = drills()
FIRST = DRILLS[0]
LIKELY = 2 / 3


def each_of(some):
    return pytest.mark.parametrize("drill", some, ids=lambda drill: drill.id)


def play(drill, battle, command):
    """The player's command, and the opponent's replies until the drill is passed or it is back."""
    events = list(battle.play(drill_command(drill, battle, command)))
    while not is_passed(drill, battle) and (decider := battle.state().decider):
        if decider.identity.side == drill.side:
            break
        events += battle.play(drill_command(drill, battle, End()))
    return events


def plain_commands(drill, battle, kinds):
    """Attacks of these kinds, one dash a turn where it could matter, and no reaction."""
    state = battle.state()
    if state.pending:
        return [React()]
    attacks = [each for each in battle.legal(PlainAttack.built_in) if each.kind in kinds]
    player = state.decider
    place_matters = "at" in drill.passed["fighters"].get(player.id, {})
    should_move = place_matters or not (player.turn.mains or attacks)
    return [
        *attacks,
        *(battle.legal(Dash.built_in) if should_move and not player.stride.dashes else ()),
        End(),
    ]


def can_be_passed(drill, kinds):
    battle, seen = drill_match(drill).battle, set()

    def search():
        state = battle.state()
        key = repr((state.fighters, state.order, state.pending))
        if is_passed(drill, battle) or state.result or key in seen:
            return is_passed(drill, battle)
        seen.add(key)
        for command in plain_commands(drill, battle, kinds):
            mark = battle.mark()
            play(drill, battle, command)
            # A dash that leaves nobody in reach only wastes the turn.
            wasted = isinstance(command, Dash) and battle.why_not(PlainAttack.built_in)
            if is_passed(drill, battle) or (not wasted and search()):
                return True
            battle.rollback(mark)
        return False

    return search()


def test_there_is_a_drill_for_the_basics_techniques_the_ground_and_each_maneuver():
    maneuvers = {
        action.listing.rule for action in BUILT_IN_ACTIONS if action.listing.group == "maneuver"
    }
    assert [drill.rule for drill in DRILLS[:3]] == ["4.1", "6.1", "7.1"]
    assert {drill.rule for drill in DRILLS[3:]} == maneuvers | {"5.4", "13.1", "14.3", "14.6"}
    assert all(drill.rule in rulebook("en") for drill in DRILLS)


@each_of(DRILLS)
def test_the_solution_passes_with_a_tip_at_every_step_and_no_die_left_to_chance(drill):
    battle = drill_match(drill).battle
    for command in drill.solution:
        assert not is_passed(drill, battle)
        assert tip(drill, battle)
        events = play(drill, battle, command)
        assert all(event.roll.forced for event in events if isinstance(event, Rolled))
    assert is_passed(drill, battle)


@each_of(DRILLS)
def test_with_fair_dice_each_taught_move_is_the_best_there_and_likely_to_pass(drill):
    battle, odds = drill_match(drill).battle, DrillOdds(drill)
    for command in drill.solution:
        state = battle.state()
        taught = odds.after(state, command)
        assert taught > LIKELY, command
        for rival in rivals(battle):
            assert odds.after(state, *rival) <= taught + 1e-9, (rival, command)
        play(drill, battle, command)


@each_of(DRILLS[1:])
def test_plain_attacks_alone_do_not_pass(drill):
    assert not can_be_passed(drill, ("withering", "decisive"))


def test_the_first_drill_takes_both_kinds_of_attack():
    assert not can_be_passed(FIRST, ("withering",))
    assert not can_be_passed(FIRST, ("decisive",))
    assert can_be_passed(FIRST, ("withering", "decisive"))


def test_the_tips_of_the_first_drill_follow_the_players_initiative():
    battle, advice = drill_match(FIRST).battle, []
    for command in FIRST.solution:
        if isinstance(command, PlainAttack):
            advice.append(tip(FIRST, battle).text)
        play(FIRST, battle, command)
    assert ["decisive" in text for text in advice] == [False, True]
