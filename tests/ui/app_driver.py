"""The whole game under a `Driver`.

game = drive_app(language="it", text_scale=2, animation="off")
game.app.routes.start_battle(match)
game.click("...")
"""

from game.files.user.settings import open_settings
from game.play.jobs.ai_client import AiClient
from game.play.jobs.inline import InlineExecutor
from game.ui.routes import create_app
from tests.ui.driver import Driver


class AppDriver(Driver):
    """`settings` are written to the test's data folder before the launch."""

    def __init__(self, size=(1280, 720), ai_client=None, **settings):
        if settings:
            open_settings().change(**settings)
        super().__init__(size=size)
        self.app = create_app(self.window, ai_client or AiClient(InlineExecutor()))
        self.window.on_error = None  # so that an error fails the test
        self.app.routes.show_title()
        self.step()

    @property
    def screen_name(self):
        return type(self.screen).__name__

    def show(self, screen):
        self.window.push(screen)
        self.step()
        return screen


def open_skirmishes(game):
    """Go from the title to the list of skirmishes, and wait until all of it has loaded."""
    game.click("skirmish")
    game.wait_until(lambda: not game.screen.loading)
    return game
