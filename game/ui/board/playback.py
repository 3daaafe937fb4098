"""Playing a battle's beats back, one clip after another. The battle never waits for it."""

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
from game.ui.board.animations import Animation, clips_of
from game.ui.board.camera import Camera, Spot
from game.ui.board.dice import draw_tray
from game.ui.board.effects import Flourish, floating
from game.ui.board.pen import Pen
from game.ui.board.pieces import Pose, chest
from game.ui.kit import sound

_PACE: dict[AnimationSpeed, float] = {"normal": 1, "fast": 0.4, "reduced": 0.7, "off": 0}
_FLOAT_MS = 1100
_TRAY_MS = 1400


class _Floater(NamedTuple):
    fighter: str
    line: int
    since: int
    flourish: Flourish


class Playback:
    """`state` is the battle as far as it has been shown. `reduced` has words but no motion."""

    def __init__(self, state: BattleState, camera: Camera) -> None:
        self.state = state
        self.animation: AnimationSpeed = "normal"
        self._camera = camera
        self._waiting: deque[Beat] = deque()
        self._clips: deque[Animation] = deque()
        self._before = self._last = state
        self._started: int | None = None
        self._now = 0
        self._floaters: list[_Floater] = []
        self._rolls: list[Roll] = []
        self._tray_until = 0

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    @property
    def behind(self) -> int:
        """The beats that have not been shown in full."""
        return len(self._waiting)

    @property
    def moves(self) -> bool:
        return self.animation in ("normal", "fast")

    def play(self, beats: Iterable[Beat], then: BattleState) -> None:
        """`then` is the state after them all, which the last beat may not quite be."""
        self._waiting.extend(beats)
        self._last = then
        if self.animation == "off" or not self._waiting:
            self.skip()

    def show(self, state: BattleState) -> None:
        """Drop whatever is playing."""
        self._waiting.clear()
        self._clips.clear()
        self._floaters, self._rolls, self._started = [], [], None
        self.state = self._before = self._last = state

    def skip(self) -> None:
        self.show(self._last)

    def update(self, now_ms: int) -> bool:
        """False once nothing is left that changes from frame to frame."""
        alive = self.busy or bool(self._floaters or self._rolls)
        self._now = now_ms
        self._floaters = [each for each in self._floaters if now_ms < each.since + _FLOAT_MS]
        while self._waiting and (self._started is None or self._time() >= 1):
            self._advance()
        if not self.busy and now_ms >= self._tray_until:
            self._rolls = []
        return alive

    def poses(self) -> Mapping[str, Pose]:
        clip = self._moving_clip()
        return clip.poses(self._time()) if clip and clip.poses else {}

    def shake(self) -> Spot:
        """How far the board is jolted, in squares."""
        clip = self._moving_clip()
        if not clip:
            return 0, 0
        time = self._time()
        reach = clip.shake * (1 - time) ** 2
        return reach * math.sin(time * 40), reach * math.cos(time * 31)

    def draw(self, pen: Pen) -> None:
        if (clip := self._moving_clip()) and clip.flourish:
            clip.flourish(pen, self._time())
        for floater in self._floaters:
            floater.flourish(pen, (self._now - floater.since) / _FLOAT_MS)
        if self._rolls:
            rolling = self._moving_clip() and isinstance(self._waiting[0].event, Rolled)
            draw_tray(pen, self.state, self._rolls, min(1, self._time() * 1.7) if rolling else 1)

    def _moving_clip(self) -> Animation | None:
        return self._clips[0] if self._clips and self.moves else None

    def _time(self) -> float:
        length = self._clips[0].ms * _PACE[self.animation]
        return min(1, (self._now - (self._started or 0)) / length) if length else 1

    def _advance(self) -> None:
        beat = self._waiting[0]
        if self._started is None:
            self._clips = deque(clips_of(beat.event, self._before))
            self._note_dice(beat)
        else:
            self._clips.popleft()
        if self._clips:
            self._start(self._clips[0], beat)
        else:
            self._finish_beat()

    def _note_dice(self, beat: Beat) -> None:
        if isinstance(beat.event, Declared):
            self._rolls = []
        elif isinstance(beat.event, Rolled) and self._clips:
            self._rolls.append(beat.event.roll)

    def _start(self, clip: Animation, beat: Beat) -> None:
        self._started, self._tray_until = self._now, self._now + _TRAY_MS
        self.state = self._before if clip.before else beat.state
        if clip.unlanded:
            self.state = replace(self.state, ground=self._before.ground)
        if clip.sound:
            sound.play(clip.sound)
        if clip.watch:
            self._camera.show(clip.watch, at_once=not self.moves)
        for cry in clip.cries:
            if (fighter := self.state[cry.fighter]).position:
                taken = {each.line for each in self._floaters if each.fighter == cry.fighter}
                line = min(set(range(len(taken) + 1)) - taken)
                words = floating(
                    cry.text, chest(fighter), cry.color, cry.size, line, not self.moves
                )
                self._floaters.append(_Floater(cry.fighter, line, self._now, words))

    def _finish_beat(self) -> None:
        beat = self._waiting.popleft()
        self._started = None
        self.state = self._before = beat.state if self._waiting else self._last
