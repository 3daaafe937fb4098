"""Turns beats into animations an action at a time, so that the big moments can stand out."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from game.battle.battle import Beat
from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.rules.dice import Roll
from game.ui.board.animation.animation import Animation
from game.ui.board.animation.animations import animations_for, prepares
from game.ui.board.animation.close_up.moment import Moment, moment_of_blow, moment_of_crash
from game.ui.board.animation.close_up.timeline import close_up
from game.ui.board.animation.technique_animations import crash_on_the_board

_OPENERS = (e.Declared, e.TurnStarted, e.TurnResumed, e.RoundOpened)
_REPEATED = (e.Rolled, e.Struck, e.Contested, e.InitiativeShifted)
"""These come once for each fighter in an area, and so play faster there."""
_ROLL_MS = 70


class Cue(NamedTuple):
    """A beat, the state before it, and the steps that show it."""

    beat: Beat
    before: BattleState
    animations: list[Animation]


class Choreographer:
    """It remembers the dice of a Feint, which stay in the tray for the attack that follows."""

    def __init__(self) -> None:
        self._tray: tuple[Roll, ...] = ()
        self._prepared_by: str | None = None

    def cues(self, beats: Sequence[Beat], before: BattleState, motion: bool) -> Iterator[Cue]:
        for action in _actions(beats):
            yield from self._cues_of_action(action, before, motion)
            before = action[-1].state

    def _cues_of_action(
        self, beats: Sequence[Beat], start: BattleState, motion: bool
    ) -> Iterator[Cue]:
        befores = [start, *(beat.state for beat in beats)]
        moments = _moments(beats, befores)
        # One close-up is enough for an area. Whoever else it fells does so on the board.
        if in_area := any(isinstance(beat.event, e.AreaCovered) for beat in beats):
            moments = dict(islice(moments.items(), 1))
        opener = beats[0].event
        if isinstance(opener, _OPENERS):
            declared = opener if isinstance(opener, e.Declared) else None
            if not declared or declared.by != self._prepared_by:
                self._tray = ()
            self._prepared_by = declared.by if declared and prepares(declared) else None
        told: Moment | None = None
        for index, (beat, before) in enumerate(zip(beats, befores, strict=False)):
            event, steps = beat.event, animations_for(beat.event, before)
            if moment := moments.get(index):
                self._tray, told = (), moment
                after = _state_after(moment, beats[index:])
                steps = [Animation(rolls=()), *close_up(moment, motion, after)]
            elif isinstance(event, e.Rolled):
                shown_close = any(at > index and each.attacker for at, each in moments.items())
                steps = [] if shown_close or not before.order.round else [self._roll(event.roll)]
            elif isinstance(event, e.Struck):
                # An area's burst is the one swing for all who are in it.
                told, steps = None, steps[-1:] if in_area else steps
            elif told and _tells(told, event):
                steps = [Animation(sound=step.sound) for step in steps if step.sound]
            elif in_area and isinstance(event, e.Crashed) and not told:
                steps = [crash_on_the_board(event)]
            elif self._prepared_by and index:
                steps = [step._replace(ms=0) for step in steps]
            if in_area and not moment and isinstance(event, _REPEATED):
                steps = [step._replace(ms=step.ms * 2 // 3) for step in steps]
            yield Cue(beat, before, steps)

    def _roll(self, roll: Roll) -> Animation:
        first, self._tray = not self._tray, (*self._tray, roll)
        ms = 0 if self._prepared_by else _ROLL_MS
        return Animation(ms, "dice" if ms or first else None, rolls=self._tray)


def _tells(moment: Moment, event: e.Event) -> bool:
    """Whether the close-up has shown it, so that the board need not."""
    if isinstance(event, e.InitiativeShifted):
        return moment.striker is not None and any(event.shift.fighter == x.id for x in moment.cast)
    if isinstance(event, e.Wounded | e.WentOut):
        return (event.fighter, event.cause) == (moment.victim, "blow")
    return False


def _state_after(moment: Moment, beats: Sequence[Beat]) -> BattleState:
    """After the last beat that it tells of, short of any that the board has yet to animate."""
    state = beats[0].state
    for earlier, beat in pairwise(beats):
        if _tells(moment, beat.event):
            state = beat.state
        elif animations_for(beat.event, earlier.state):
            break
    return state


def _actions(beats: Sequence[Beat]) -> Iterator[Sequence[Beat]]:
    starts = [at for at, beat in enumerate(beats) if not at or isinstance(beat.event, _OPENERS)]
    for start, end in zip(starts, [*starts[1:], len(beats)], strict=False):
        yield beats[start:end]


def _moments(beats: Sequence[Beat], befores: Sequence[BattleState]) -> dict[int, Moment]:
    """By the index of the beat that each replaces. A blow's close-up takes in its Crash."""
    moments: dict[int, Moment] = {}
    rolls: list[Roll] = []
    for index, beat in enumerate(beats):
        event, before, moment = beat.event, befores[index], None
        if isinstance(event, e.Rolled):
            rolls.append(event.roll)
        elif isinstance(event, e.Struck):
            # A fall's wounds are shown on the board, as it lands.
            aftermath = takewhile(
                lambda b: not isinstance(b.event, e.Struck | e.Fell), beats[index + 1 :]
            )
            moment, rolls = moment_of_blow(event, before, rolls, list(aftermath)), []
        elif isinstance(event, e.Crashed) and before[event.fighter].position:
            told = {each.victim for each in moments.values() if each.ending}
            if event.fighter not in told:
                moment = moment_of_crash(event.fighter, befores[0], beat.state)
        if moment:
            moments[index] = moment
    return moments
