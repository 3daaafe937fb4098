import os
import wave

import pygame
import pytest

from game.ui.kit.sound import SOUNDS, SoundPlayer
from tools.make_sounds import sounds


@pytest.fixture(autouse=True)
def stopped_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def test_a_sound_plays_at_the_chosen_volume():
    player = SoundPlayer()
    player.set_volume(0.5)
    assert not pygame.mixer.get_init()
    player.play("victory")
    assert pygame.mixer.Channel(0).get_sound().get_volume() == 0.25


def test_silence_never_starts_the_mixer():
    player = SoundPlayer()
    player.set_volume(-1)
    player.play("hit")
    assert not pygame.mixer.get_init()


def test_no_sound_card_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    SoundPlayer().play("hit")
    assert not pygame.mixer.get_init()


def test_the_complaints_of_a_sound_driver_stay_off_the_terminal(monkeypatch, capfd):
    def noisy_init():
        os.write(2, b"ALSA lib confmisc.c: cannot find card")
        raise pygame.error

    monkeypatch.setattr(pygame.mixer, "init", noisy_init)
    SoundPlayer().play("hit")
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"


def test_shipped_sounds_are_short_and_neither_clip_nor_click():
    made = sounds()
    assert set(made) == {file.stem for file in SOUNDS.glob("*.wav")}
    for name, samples in made.items():
        with wave.open(str(SOUNDS / f"{name}.wav")) as shipped:
            assert shipped.getnframes() == len(samples) < 2.5 * shipped.getframerate()
        assert 0.2 < max(map(abs, samples)) < 1
        assert abs(samples[0]) + abs(samples[-1]) < 0.01
