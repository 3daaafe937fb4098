import pygame
import pytest

from game.ui.kit import Button, Cached, Canvas, Column, Prerendered, Retained, Screen, Spacer, Text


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


class Preview(Screen):
    """Its text tells the pointed column of a canvas, and how often that has been clicked."""

    def __init__(self):
        self.column, self.clicks, self.built = 0, 0, []

    def view(self):
        canvas = Canvas("canvas", lambda *_: None, on_pointer=self.on_pointer, grow=1)
        return Column(canvas, Cached(self.column, self.text))

    def on_pointer(self, event):
        self.column = event.position[0] // 10
        self.clicks += event.kind == "click"

    def text(self):
        self.built.append(self.column)
        return Text(f"{self.column} after {self.clicks}")


def sweep(driver, columns):
    for column in columns:
        driver.hover((10 * column + 5, 100))


def test_what_the_pointer_comes_back_to_is_not_built_again(drive):
    driver = drive(preview := Preview())
    sweep(driver, [1, 2, 3, 1, 2])
    assert driver.texts() == ["2 after 0"] and preview.built == [0, 1, 2, 3]


def test_what_was_out_of_view_at_a_click_is_built_again(drive):
    driver = drive(Preview())
    sweep(driver, [1, 2])
    driver.click((25, 100))
    sweep(driver, [1])
    assert driver.texts() == ["1 after 1"]


def test_only_the_latest_previews_are_kept(drive):
    driver = drive(preview := Preview())
    sweep(driver, [*range(1, 60), 50, 1])
    assert preview.built == [*range(60), 1]
