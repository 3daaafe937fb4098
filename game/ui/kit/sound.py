"""Plays the short sounds in assets/sounds. With no sound card, it stays silent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pygame

from game.resources import ASSETS

SOUNDS = ASSETS / "sounds"
_CHANNELS = 16
_STDERR = 2


class SoundPlayer:
    """The mixer starts with the first sound that is to be heard, so it never delays a launch."""

    def __init__(self) -> None:
        self.volume = 0.7
        self._no_device = False

    def set_volume(self, volume: float) -> None:
        """From 0, which is silence, to 1."""
        self.volume = min(max(volume, 0.0), 1.0)

    def play(self, name: str) -> None:
        if self.volume and self._ensure_mixer():
            sound = pygame.mixer.Sound(buffer=_samples(name, pygame.mixer.get_init()))
            # Loudness is heard on a curve; squaring makes a slider feel even.
            sound.set_volume(self.volume**2)
            sound.play()

    def _ensure_mixer(self) -> bool:
        if self._no_device:
            return False
        try:
            if not pygame.mixer.get_init():
                with _stderr_silenced():
                    pygame.mixer.init()
                pygame.mixer.set_num_channels(_CHANNELS)
        except (pygame.error, NotImplementedError):
            self._no_device = True
        return not self._no_device


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """With no sound card, ALSA complains straight to the process's stderr."""
    try:
        kept = os.dup(_STDERR)
    except OSError:  # started without a terminal
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)


@cache
def _samples(name: str, _mixer_format: tuple[int, int, int]) -> bytes:
    """Bytes are kept, because a Sound does not outlive the mixer that made it."""
    return pygame.mixer.Sound(SOUNDS / f"{name}.wav").get_raw()


_player = SoundPlayer()
play = _player.play
set_volume = _player.set_volume
