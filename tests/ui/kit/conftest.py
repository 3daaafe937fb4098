import pytest

from game.ui.kit import Screen


class Sketch(Screen):
    """A screen whose state is its keyword arguments, and whose view is a function of it."""

    def __init__(self, draw, **state):
        self.draw, self.heard, self.views = draw, [], 0
        vars(self).update(state)

    def view(self):
        self.views += 1
        return self.draw(self)

    def set(self, name):
        return lambda value: setattr(self, name, value)

    def note(self, what):
        return lambda: self.heard.append(what)


@pytest.fixture
def sketch():
    return Sketch


@pytest.fixture
def show(drive):
    def start(draw, size=(1280, 720), text_scale=1, **state):
        screen = Sketch(draw, **state)
        return drive(screen, size=size, text_scale=text_scale), screen

    return start
