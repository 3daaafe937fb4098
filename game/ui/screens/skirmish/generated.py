"""A random skirmish, looked over before it is fought."""

from game.files.content.search_paths import SCENARIOS
from game.files.io.writing import write_atomically
from game.model.message import BadInput
from game.play.generator.document import toml_of
from game.play.generator.skirmish import generate, short_seed
from game.play.generator.tables import generator_tables
from game.text.say import _, explain, translate_name
from game.ui.app import App
from game.ui.kit import NumberField, Widget
from game.ui.screens.common.page import MenuPage, tool_button
from game.ui.screens.skirmish.card import SkirmishCard

_LARGEST_SEED = 10**9


class RandomSkirmishScreen(MenuPage):
    first_focus = "fight.computer"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._show(short_seed())

    def _show(self, seed: int) -> None:
        self._made, themes = generate(seed), generator_tables().themes
        names = {side: translate_name(themes[key].name) for side, key in self._made.themes.items()}
        self._card = SkirmishCard(self.app, self._made.scenario(), squad_names=names)

    def view(self) -> Widget:
        tip = _("The seed: a friend who types it gets the same skirmish")
        keep = _("Keep it among your skirmishes")
        tools = [
            NumberField("seed", self._made.seed, 0, _LARGEST_SEED, self._show, tooltip=tip),
            tool_button(self, "keep", _("Keep"), "bookmark_outline", self._keep, keep),
            tool_button(self, "another", _("Another"), "dice_multiple_outline", self._another),
        ]
        wide = not self.viewport.compact
        card = self._card.wide(self.viewport.width) if wide else self._card.compact()
        return self.page(_("Random skirmish"), card, tools=tools)

    def _another(self) -> None:
        self._show(short_seed())

    def _keep(self) -> None:
        """One that was kept before may have been edited since, and is left as it is."""
        path = SCENARIOS.own_folder / f"random-{self._made.seed}.toml"
        try:
            if not path.exists():
                write_atomically(path, toml_of(self._made.document()).encode())
        except BadInput as error:
            self.window.toast(explain(error), "bad")
        else:
            self.window.toast(_("Kept as {file}", file=path.name), "good")
