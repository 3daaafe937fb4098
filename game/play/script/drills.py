"""Playing a drill: fixed dice, an opponent with set replies, and the goal."""

from itertools import cycle, islice

from msgspec.structs import replace

from game.battle.actions.end import End
from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.ecs.events import Rolled
from game.files.scenario.drills import Drill, DrillTip
from game.play.match.match import Match, Seat
from game.play.script.json_report import Report, state_report
from game.play.script.runner import mismatches_of
from game.rules.dice import Forced

# Every pool falls as the start of this pattern, which stays close to the average of fair dice.
_FACES = (3, 7, 5, 8, 2, 10, 4, 6, 9, 1)


def drill_match(drill: Drill) -> Match:
    """Whatever the opponent's seat chooses, `drill_command` plays the drill's reply instead."""
    seats = {side: Seat() if side == drill.side else Seat("plain") for side in drill.scenario.sides}
    return Match.of(drill.scenario, seats)


def drill_command(drill: Drill, battle: Battle, command: Command) -> Command:
    """What is really played for a command: the player's own or the set reply, with fixed dice."""
    if isinstance(command, Action | React) and not _is_by_player(drill, battle, command):
        command = opponents_reply(drill, battle)
    return _with_fixed_dice(battle, command)


def opponents_reply(drill: Drill, battle: Battle) -> Command:
    return next(each for each in (*drill.replies, React(), End()) if battle.check(each) is None)


def is_passed(drill: Drill, battle: Battle) -> bool:
    return _matches(drill.passed, state_report(battle))


def tip(drill: Drill, battle: Battle) -> DrillTip | None:
    """The first that applies to the player's decision. None does once the action is wasted."""
    decider, report = battle.state().decider, state_report(battle)
    if decider is None or decider.identity.side != drill.side:
        return None
    for each in drill.tips:
        has_initiative = each.initiative is None or decider.initiative.score >= each.initiative
        timely = each.acted == bool(decider.turn.mains) or (each.when and not each.acted)
        way_is_open = not each.door_open or any(edge.open for edge in battle.state().grid.edges)
        if has_initiative and timely and way_is_open and _matches(each.when, report):
            return each
    return None


def _matches(expected: Report, report: Report) -> bool:
    return not any(mismatches_of(expected, report))


def _is_by_player(drill: Drill, battle: Battle, command: Command) -> bool:
    state, by = battle.state(), getattr(command, "by", None)
    fighter = state[by] if by else state.decider
    return fighter is None or fighter.identity.side == drill.side


def _with_fixed_dice(battle: Battle, command: Command) -> Command:
    """A pool's size can hang on the roll before it, so they are found and fixed one at a time."""
    if not isinstance(command, Action | React) or battle.check(command):
        return command
    mark = battle.mark()
    rolls: dict[str, Forced] = {}
    while True:
        fixed = replace(command, rolls=dict(rolls))
        events = battle.play(fixed)
        battle.rollback(mark)
        unfixed = [e.roll.pool for e in events if isinstance(e, Rolled) and not e.roll.forced]
        if not unfixed:
            return fixed
        pool = unfixed[0]
        rolls[f"{pool.by}.{pool.name}"] = tuple(islice(cycle(_FACES), pool.dice.total))
