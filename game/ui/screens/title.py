"""The title screen and its menu."""

from game.ui.app import App
from game.ui.kit import Anchored, Screen, Text, Widget, theme


class TitleScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app

    def view(self) -> Widget:
        return Anchored(Text("Contrasto", style=theme.DISPLAY))
