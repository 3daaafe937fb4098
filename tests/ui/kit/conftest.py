import pytest

from game.ui.kit import Screen


class StubScreen(Screen):
    """A screen whose state is its keyword arguments, and whose view is a function of it."""

    def __init__(self, draw, **state):
        self.draw, self.calls, self.views = draw, [], 0
        vars(self).update(state)

    def view(self):
        self.views += 1
        return self.draw(self)

    def set(self, name):
        return lambda value: setattr(self, name, value)

    def record(self, what):
        return lambda: self.calls.append(what)


@pytest.fixture
def stub_screen():
    return StubScreen


@pytest.fixture
def show(drive):
    def start(draw, size=(1280, 720), text_scale=1, **state):
        screen = StubScreen(draw, **state)
        return drive(screen, size=size, text_scale=text_scale), screen

    return start
