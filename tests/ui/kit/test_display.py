import pygame
import pytest

from game.model.message import BadInput
from game.text.say import explain
from game.ui.kit.window import Window


def test_a_display_that_nobody_can_see_is_refused(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(BadInput) as refusal:
        Window()
    assert "no display" in explain(refusal.value)


def test_the_old_pygame_is_named(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(BadInput) as refusal:
        Window()
    assert "pip uninstall pygame" in explain(refusal.value)
