"""Plays a battle's beats back, one animation after another. The battle never waits for it."""

import math
from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.battle import Beat
from game.battle.ecs.events import WentOut
from game.battle.state.snapshot import BattleState
from game.files.user.settings import AnimationSpeed
from game.model.grid import Square
from game.rules.dice import Roll
from game.ui.board.animation.animation import Animation
from game.ui.board.animation.choreography import Choreographer, Cue
from game.ui.board.animation.effects import VisualEffect
from game.ui.board.animation.floating_texts import FloatingTexts
from game.ui.board.drawing.camera import Camera, Spot
from game.ui.board.drawing.dice import draw_tray
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.pose import Pose
from game.ui.kit import sound

_TIME_SCALE: dict[AnimationSpeed, float] = {"normal": 1, "fast": 0.5, "reduced": 0.7, "off": 0}
_HURRY = 4
"""How many times faster the clock runs while the player hurries."""
_LINGER_MS = 420
_TUMBLE_MS = 200
_TRAY_MS = 1400
_MAX_CATCH_UP_MS = 80
"""A step starts when the last was due to end, unless the frame came later than this."""


class _Lingering(NamedTuple):
    effect: VisualEffect
    started_at: int


class Playback:
    """`state` is the battle as far as it has been shown. `reduced` has text but no motion."""

    def __init__(self, state: BattleState, camera: Camera) -> None:
        self.animation: AnimationSpeed = "normal"
        self.hurrying = False
        """Set while the player holds the key that hurries."""
        self.live = True
        """False while it is being recorded: no sound, nothing to click, and no shaking, which
        would change every pixel."""
        self.fallen: dict[str, Square] = {}
        """Where each fighter lies once it is out."""
        self._camera = camera
        self._now = 0
        """Playback's own clock, which gains on the window's while it is hurried."""
        self._updated_at = self._rolled_at = self._tray_until = 0
        self.state = self.final_state = state
        self._cues: deque[Cue] = deque()
        self._steps: deque[Animation] = deque()
        self._started: float | None = None
        self._choreographer = Choreographer()
        self._texts = FloatingTexts()
        self._lingering: list[_Lingering] = []
        self._rolls: tuple[Roll, ...] = ()

    @property
    def busy(self) -> bool:
        return bool(self._cues)

    @property
    def beats_pending(self) -> int:
        """How many beats have not been shown in full."""
        return len(self._cues)

    @property
    def has_motion(self) -> bool:
        return self.animation in ("normal", "fast")

    @property
    def in_close_up(self) -> bool:
        return bool(self._steps and self._steps[0].close_up)

    def play(self, beats: Iterable[Beat], then: BattleState) -> None:
        """`then` is the state after them all, which the last beat may not quite be."""
        beats = list(beats)
        self.note_fallen(beats)
        if self.animation != "off":
            self._cues += self._choreographer.cues(beats, self.final_state, self.has_motion)
        self.final_state = then
        if self.animation == "off" or not self._cues:
            self.skip()

    def note_fallen(self, beats: Iterable[Beat]) -> None:
        """Give it the beats that it will not be asked to play, such as a loaded battle's."""
        for event in (beat.event for beat in beats):
            if isinstance(event, WentOut):
                self.fallen.pop(event.fighter, None)
                if event.cause not in ("chasm", "conceded"):
                    self.fallen[event.fighter] = event.at

    def show(self, state: BattleState) -> None:
        """Drop whatever is playing."""
        self.state = self.final_state = state
        self._cues.clear()
        self._steps.clear()
        self._choreographer, self._texts = Choreographer(), FloatingTexts()
        self._lingering, self._rolls, self._started = [], (), None

    def skip(self) -> None:
        self.show(self.final_state)

    def skip_close_up(self) -> None:
        """Go on with what follows it on the board."""
        while self.in_close_up:
            self._steps.popleft()
        self._begin_step(self._now)

    def update(self, now_ms: int) -> bool:
        """False once nothing is left that changes from frame to frame."""
        alive = self.busy or bool(self._texts or self._rolls or self._lingering)
        self._now += (now_ms - self._updated_at) * (_HURRY if self.hurrying else 1)
        self._updated_at = now_ms
        self._texts.expire(self._now)
        self._lingering = [each for each in self._lingering if self._share_of(each) < 1]
        at: float = self._now
        while self._cues and (self._started is None or self._progress() >= 1):
            if self._started is None:
                self._steps = deque(self._cues[0].animations)
            else:
                at = max(self._started + self._length(), self._now - _MAX_CATCH_UP_MS)
                self._steps.popleft()
            self._begin_step(at)
        if not self.busy and self._now >= self._tray_until:
            self._rolls = ()
        return alive

    def poses(self) -> Mapping[str, Pose]:
        step = self._current_motion()
        return step.poses(self._progress()) if step and step.poses else {}

    def shake(self) -> Spot:
        """How far the board is displaced, in squares."""
        step = self._current_motion()
        if not (step and self.live):
            return 0, 0
        progress = self._progress()
        reach = step.shake * (1 - progress) ** 2
        return reach * math.sin(progress * 40), reach * math.cos(progress * 31)

    def draw(self, painter: BoardPainter) -> None:
        """What belongs to places on the board."""
        if (step := self._current_motion()) and step.effect:
            step.effect(painter, self._progress())
        for each in self._lingering:
            each.effect(painter, self._share_of(each))
        self._texts.draw(painter, self.state, self.poses(), self._now, still=not self.has_motion)

    def draw_overlay(self, painter: BoardPainter) -> None:
        """What belongs to the view: a close-up, or the dice."""
        if self._steps and (close_up := self._steps[0].close_up):
            painter.live = self.live
            close_up(painter, self._progress())
        elif rolls := [roll for roll in self._rolls if self._is_known(roll.pool.by)]:
            settled = (self._now - self._rolled_at) / _TUMBLE_MS if self.has_motion else 1
            draw_tray(painter, self.state, rolls, min(1, settled))

    def _is_known(self, fighter: str) -> bool:
        """An edit can take a fighter away while its dice are still in the tray."""
        return any(each.id == fighter for each in self.state.fighters)

    def _current_motion(self) -> Animation | None:
        return self._steps[0] if self._steps and self.has_motion else None

    def _length(self) -> float:
        return self._steps[0].ms * _TIME_SCALE[self.animation]

    def _progress(self) -> float:
        length = self._length()
        return min(1, (self._now - (self._started or 0)) / length) if length else 1

    def _share_of(self, lingering: _Lingering) -> float:
        return (self._now - lingering.started_at) / _LINGER_MS

    def _begin_step(self, at: float) -> None:
        """Or finish the beat, if it has no step left."""
        beat, before, _animations = self._cues[0]
        if not self._steps:
            self._cues.popleft()
            self._started, self.state = None, beat.state if self._cues else self.final_state
            return
        step, self._started = self._steps[0], at
        self.state = step.foretells or (before if step.delays_state else beat.state)
        if step.delays_items:
            self.state = replace(self.state, ground=before.ground)
        if step.sound and self.live:
            sound.play(step.sound)
        if step.focus:
            self._camera.show(step.focus, at_once=not self.has_motion)
        if step.lingering and self.has_motion:
            self._lingering.append(_Lingering(step.lingering, self._now))
        if step.rolls is not None:
            self._rolls, self._rolled_at = step.rolls, self._now
            self._tray_until = self._now + _TRAY_MS
        for text in step.texts:
            self._texts.add(text, self.state, self._now)
