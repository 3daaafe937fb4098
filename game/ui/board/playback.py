"""Plays a battle's beats back, one animation after another. The battle never waits for it."""

import math
from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.battle import Beat
from game.battle.ecs.events import Declared, Rolled
from game.battle.state.snapshot import BattleState
from game.files.user.settings import AnimationSpeed
from game.rules.dice import Roll
from game.ui.board.animations import Animation, animations_for
from game.ui.board.camera import Camera, Spot
from game.ui.board.dice import draw_tray
from game.ui.board.effects import Effect, floating_text
from game.ui.board.painter import BoardPainter
from game.ui.board.pose import Pose, chest
from game.ui.kit import sound

_TIME_SCALE: dict[AnimationSpeed, float] = {"normal": 1, "fast": 0.4, "reduced": 0.7, "off": 0}
_HURRY = 4
"""How many times faster the clock runs while the player hurries."""
_FLOAT_MS = 1100
_TRAY_MS = 1400


class _ActiveText(NamedTuple):
    fighter: str
    line: int
    started_at: int
    effect: Effect


class Playback:
    """`state` is the battle as far as it has been shown. `reduced` has text but no motion."""

    def __init__(self, state: BattleState, camera: Camera) -> None:
        self.state = state
        self.animation: AnimationSpeed = "normal"
        self.hurrying = False
        """Set while the player holds the key that hurries."""
        self._camera = camera
        self._beats: deque[Beat] = deque()
        self._animations: deque[Animation] = deque()
        self._before = self._final_state = state
        self._started: int | None = None
        self._now = 0
        """Playback's own clock, which gains on the window's while it is hurried."""
        self._updated_at = 0
        self._texts: list[_ActiveText] = []
        self._rolls: list[Roll] = []
        self._tray_until = 0

    @property
    def busy(self) -> bool:
        return bool(self._beats)

    @property
    def beats_pending(self) -> int:
        """How many beats have not been shown in full."""
        return len(self._beats)

    @property
    def has_motion(self) -> bool:
        return self.animation in ("normal", "fast")

    def play(self, beats: Iterable[Beat], then: BattleState) -> None:
        """`then` is the state after them all, which the last beat may not quite be."""
        self._beats.extend(beats)
        self._final_state = then
        if self.animation == "off" or not self._beats:
            self.skip()

    def show(self, state: BattleState) -> None:
        """Drop whatever is playing."""
        self._beats.clear()
        self._animations.clear()
        self._texts, self._rolls, self._started = [], [], None
        self.state = self._before = self._final_state = state

    def skip(self) -> None:
        self.show(self._final_state)

    def update(self, now_ms: int) -> bool:
        """False once nothing is left that changes from frame to frame."""
        alive = self.busy or bool(self._texts or self._rolls)
        self._now += (now_ms - self._updated_at) * (_HURRY if self.hurrying else 1)
        self._updated_at = now_ms
        self._texts = [each for each in self._texts if self._now < each.started_at + _FLOAT_MS]
        while self._beats and (self._started is None or self._progress() >= 1):
            self._advance()
        if not self.busy and self._now >= self._tray_until:
            self._rolls = []
        return alive

    def poses(self) -> Mapping[str, Pose]:
        animation = self._current_motion()
        return animation.poses(self._progress()) if animation and animation.poses else {}

    def shake(self) -> Spot:
        """How far the board is displaced, in squares."""
        animation = self._current_motion()
        if not animation:
            return 0, 0
        progress = self._progress()
        reach = animation.shake * (1 - progress) ** 2
        return reach * math.sin(progress * 40), reach * math.cos(progress * 31)

    def draw(self, painter: BoardPainter) -> None:
        if (animation := self._current_motion()) and animation.effect:
            animation.effect(painter, self._progress())
        for active in self._texts:
            active.effect(painter, (self._now - active.started_at) / _FLOAT_MS)
        if self._rolls:
            rolling = self._current_motion() and isinstance(self._beats[0].event, Rolled)
            draw_tray(
                painter, self.state, self._rolls, min(1, self._progress() * 1.7) if rolling else 1
            )

    def _current_motion(self) -> Animation | None:
        return self._animations[0] if self._animations and self.has_motion else None

    def _progress(self) -> float:
        length = self._animations[0].ms * _TIME_SCALE[self.animation]
        return min(1, (self._now - (self._started or 0)) / length) if length else 1

    def _advance(self) -> None:
        beat = self._beats[0]
        if self._started is None:
            self._animations = deque(animations_for(beat.event, self._before))
            self._note_dice(beat)
        else:
            self._animations.popleft()
        if self._animations:
            self._start(self._animations[0], beat)
        else:
            self._finish_beat()

    def _note_dice(self, beat: Beat) -> None:
        if isinstance(beat.event, Declared):
            self._rolls = []
        elif isinstance(beat.event, Rolled) and self._animations:
            self._rolls.append(beat.event.roll)

    def _start(self, animation: Animation, beat: Beat) -> None:
        self._started, self._tray_until = self._now, self._now + _TRAY_MS
        self.state = self._before if animation.delays_state else beat.state
        if animation.delays_items:
            self.state = replace(self.state, ground=self._before.ground)
        if animation.sound:
            sound.play(animation.sound)
        if animation.focus:
            self._camera.show(animation.focus, at_once=not self.has_motion)
        for text in animation.texts:
            if (fighter := self.state[text.fighter]).position:
                taken = {each.line for each in self._texts if each.fighter == text.fighter}
                line = min(set(range(len(taken) + 1)) - taken)
                effect = floating_text(
                    text.text, chest(fighter), text.color, text.size, line, not self.has_motion
                )
                self._texts.append(_ActiveText(text.fighter, line, self._now, effect))

    def _finish_beat(self) -> None:
        beat = self._beats.popleft()
        self._started = None
        self.state = self._before = beat.state if self._beats else self._final_state
