"""The screen behind a drop-down list."""

from game.ui.kit.screen import Screen
from game.ui.kit.widget import PopupView, Widget


class Popup(Screen):
    """An overlay that dims nothing, and closes on a click outside it."""

    overlay = True
    dims = False

    def __init__(self, view: PopupView, focus: str) -> None:
        self._view, self._focus = view, focus

    def enter(self) -> None:
        self.focus(self._focus)

    def view(self) -> Widget:
        return self._view(self.close)

    def clicked_outside(self) -> None:
        self.close()
