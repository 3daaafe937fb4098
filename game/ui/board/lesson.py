"""The squares that a drill's lesson takes place on."""

from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.ecs.events import ItemFlew, WentOut
from game.battle.state.snapshot import BattleState
from game.files.scenario.drills import Drill
from game.model.grid import Square
from game.play.script.drills import drill_command, drill_match, is_passed


def lesson_squares(drill: Drill) -> tuple[Square, ...]:
    """Wherever its solution puts a fighter or an item, and wherever the opponent would run."""
    match, solution = drill_match(drill), list(drill.solution)
    squares = _taken(match.state) | {each.to for each in drill.replies if isinstance(each, Dash)}
    while not (match.state.result or is_passed(drill, match.battle)):
        is_own = solution and match.deciding_side == drill.side
        command = drill_command(drill, match.battle, solution.pop(0) if is_own else End())
        if match.battle.check(command):
            break
        match.play(command)
        squares |= _taken(match.state)
    events = [beat.event for ply in match.history for beat in ply.beats]
    squares |= {event.end for event in events if isinstance(event, ItemFlew)}
    return tuple(sorted(squares | {event.at for event in events if isinstance(event, WentOut)}))


def _taken(state: BattleState) -> set[Square]:
    standing = {each.position.square for each in state.fighters if each.position}
    return standing | {lying.at for lying in state.ground.items}
