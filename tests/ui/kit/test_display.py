import pygame
import pytest

from game.files.user.settings import WindowShape
from game.model.message import BadInput
from game.text.say import explain
from game.ui.kit import Button, Column, Spacer
from game.ui.kit.display import Display, opening_shape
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


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((1366, 768), (1161, 653)),
        ((1440, 900), (1224, 688)),
        ((3840, 2160), (3264, 1836)),
        ((5120, 1440), (2176, 1224)),
    ],
)
def test_the_first_size_follows_the_desktop(monkeypatch, desktop, size):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    window = Window()
    assert window.size == size
    window.close()


@pytest.mark.parametrize(
    ("last", "size", "maximized"),
    [
        (WindowShape((1920, 1080), (1000, 900)), (1000, 900), False),
        (WindowShape((1920, 1080), (1920, 1017), maximized=True), (1632, 918), True),
        (WindowShape((3840, 2160), (1000, 900)), (1632, 918), False),
        (WindowShape((1920, 1080), (99999, -4)), (1632, 918), False),
    ],
)
def test_the_last_size_holds_where_it_still_suits(last, size, maximized):
    assert opening_shape((1920, 1080), last)[1:] == (size, maximized)


def test_on_a_retina_it_looks_the_same_size_and_clicks_land(show, monkeypatch):
    def view(screen):
        return Column(Spacer(), Button("low", "Go", screen.record("went")))

    monkeypatch.setattr(Display, "density", 2)
    driver, screen = show(view, size=(2560, 1440))
    assert (driver.window.scale, driver.window.viewport) == (2, (1280, 720))
    x, y = driver.point("low")
    driver.click((x / 2, y / 2))
    assert screen.calls == ["went"]
