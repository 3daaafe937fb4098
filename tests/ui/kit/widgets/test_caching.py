import pygame
import pytest

from game.ui.kit import Button, Column, Prerendered, Retained, Screen, Spacer


class Page(Screen):
    def __init__(self, wrap):
        self.wrap, self.presses = wrap, 0

    def view(self):
        button = self.wrap(lambda: Button("go", "Go", self.press))
        return Column(Spacer(20 * (self.presses // 2)), button)

    def press(self):
        self.presses += 1


def frames(driver):
    for step in (driver.click, driver.click, driver.hover, lambda _: driver.hover((900, 600))):
        step("go")
        yield pygame.image.tobytes(driver.window.surface, "RGB")


def retained():
    kept = {}
    return lambda build: kept.setdefault("button", Retained(build))


@pytest.mark.parametrize("wrap", [lambda build: Prerendered("button", build), retained()])
def test_cached_content_looks_and_works_as_it_would_if_it_were_rebuilt(drive, wrap):
    rebuilt = list(frames(drive(Page(lambda build: build()))))
    page = Page(wrap)
    same = [one == other for one, other in zip(frames(drive(page)), rebuilt, strict=True)]
    assert same == [True] * 4 and page.presses == 2 and len(set(rebuilt)) == 3
