"""Previews a turn or a round as text, a picture or an animation, and copies or saves it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

import pygame

from game.battle.state.snapshot import BattleState
from game.files.io.data_folder import exports_folder
from game.play.match.match import MatchInfo, Ply
from game.play.post.excerpts import Excerpt, rounds_of
from game.play.post.text import heading, post_lines, post_text, write_text
from game.text.names import fighter_name
from game.text.say import _, in_context
from game.ui.app import App
from game.ui.export.animation import MAX_BYTES, AnimationFormat
from game.ui.export.offscreen import save_png
from game.ui.export.poster import MAX_CAPTION
from game.ui.kit import (
    Anchored,
    Button,
    Child,
    Column,
    Dropdown,
    Panel,
    RadioGroup,
    Row,
    Screen,
    Scroll,
    Tabs,
    Text,
    TextField,
    Toggle,
    Widget,
    theme,
)
from game.ui.screens.common.own_folder import folder_button
from game.ui.screens.common.save_dialog import ExportDialog
from game.ui.screens.post.preview import PosterPreview
from game.ui.screens.post.progress import AnimationNameDialog

Medium = Literal["text", "picture", "animation"]
_LAST_TURN = 0
"""Among the numbers of the rounds."""
_DISCORD_CHARACTERS = 2000


class PostDialog(Screen):
    overlay = True
    first_focus = "post.copy"

    def __init__(
        self, app: App, history: Sequence[Ply], state: BattleState, info: MatchInfo
    ) -> None:
        self._app = app
        rounds = dict(reversed(rounds_of(history, state, info).items()))
        self._excerpts = {_LAST_TURN: next(iter(rounds.values())).last_turn()} | rounds
        self._chosen, self._faces = _LAST_TURN, False
        self._medium: Medium = "text"
        self._format: AnimationFormat = "gif"
        self._grids: dict[Medium, bool] = {"picture": True, "animation": False}
        self._own_caption: str | None = None
        self._preview = PosterPreview(self.excerpt)

    @property
    def excerpt(self) -> Excerpt:
        return self._excerpts[self._chosen]

    @property
    def caption(self) -> str:
        return heading(self.excerpt) if self._own_caption is None else self._own_caption

    def view(self) -> Widget:
        viewport = self.viewport
        gap = theme.M if viewport.compact else theme.L
        media: dict[Medium, str] = {
            "text": _("Text"),
            "picture": _("Picture"),
            "animation": _("Animation"),
        }
        top = Row(
            Text(_("Post it"), style=theme.HEADING, color=theme.GOLD, lines=1),
            Tabs("post.medium", media, self._medium, partial(self._set, "_medium"), grow=1),
            Button(
                "post.close",
                "",
                self.close,
                icon="close",
                hotkey="escape",
                variant="quiet",
                tooltip=_("Close"),
            ),
            gap=gap,
        )
        controls = Column(
            Scroll("post.options", *self._options(), grow=1),
            *self._buttons(),
            width=200 if viewport.compact else 250,
            gap=theme.S if viewport.compact else theme.M,
        )
        preview = self._text() if self._medium == "text" else self._preview.widget()
        panel = Panel(
            top,
            Row(preview, controls, align="stretch", gap=gap, grow=1),
            border=theme.mix(theme.LINE, theme.GOLD, 0.3),
            radius=10,
            padding=gap,
            gap=gap,
            width=1100,
            height=min(535, viewport.height - 2 * theme.L),
        )
        return Anchored(panel)

    def update(self, now_ms: int) -> int | None:
        if self._medium != "animation" or not self.on_top:
            return None
        if due := self._preview.update(now_ms):
            self.repaint()
        return due

    def resume(self) -> None:
        self._show()

    def _text(self) -> Widget:
        first, *others = post_lines(self.excerpt, self._faces)
        lines = Text(first, style=theme.STRONG), *map(Text, others)
        return Panel(
            Scroll("post.text", *lines, padding=8, grow=1), fill=theme.WELL, padding=4, grow=1
        )

    def _options(self) -> Iterator[Child]:
        parts = {
            number: _("Round {round}", round=number) if number else _("The last turn")
            for number in self._excerpts
        }
        yield Dropdown("post.part", parts, self._chosen, partial(self._set, "_chosen"))
        if self._medium == "text":
            yield Toggle("post.dice", _("With the dice"), self._faces, partial(self._set, "_faces"))
            if (length := len(post_text(self.excerpt, self._faces))) > _DISCORD_CHARACTERS:
                too_long = _(
                    "{n} characters: a message on Discord takes {most}.",
                    n=length,
                    most=_DISCORD_CHARACTERS,
                )
                yield Text(too_long, style=theme.SMALL, color=theme.WARNING)
            return
        yield Toggle("post.grid", _("Grid and goals"), self._grids[self._medium], self._set_grid)
        yield Text(_("Caption"), style=theme.LABEL)
        retype = partial(self._set, "_own_caption")
        yield TextField("post.caption", self.caption, retype, max_length=MAX_CAPTION)
        if self._medium == "animation":
            formats: dict[AnimationFormat, str] = {"gif": "GIF", "webp": "WebP"}
            tips: dict[AnimationFormat, str] = {
                "gif": _("It plays everywhere"),
                "webp": _("Smaller and with truer colours, but not every chat plays it"),
            }
            choose = partial(setattr, self, "_format")
            yield RadioGroup("post.format", formats, self._format, choose, tips=tips)

    def _buttons(self) -> Iterator[Widget]:
        folder = folder_button("post.folder", self.window, exports_folder())
        is_text, wide = self._medium == "text", not self.viewport.compact
        save = Button(
            "post.save",
            _("Save"),
            self._save,
            icon="content-save-outline",
            hotkey="ctrl+s",
            badge=wide,
            variant="normal" if is_text else "primary",
            grow=1,
        )
        if is_text:
            yield Button(
                "post.copy",
                in_context("clipboard", "Copy"),
                self._copy,
                icon="content-copy",
                hotkey="ctrl+c",
                badge=wide,
                variant="primary",
            )
        yield Row(save, folder)

    def _set(self, choice: str, value: object) -> None:
        setattr(self, choice, value)
        self._show()

    def _set_grid(self, on: bool) -> None:
        self._grids[self._medium] = on
        self._show()

    def _show(self) -> None:
        if self._medium != "text":
            allows_motion = self._app.settings.animation in ("normal", "fast")
            moving = self._medium == "animation" and allows_motion
            self._preview.show(self.excerpt, self.caption, moving, self._grids[self._medium])

    def _copy(self) -> None:
        pygame.scrap.put_text(post_text(self.excerpt, self._faces))
        self.window.toast(_("Copied. Paste it in your chat."), "good")

    def _save(self) -> None:
        excerpt, name = self.excerpt, heading(self.excerpt)
        if self._chosen == _LAST_TURN and (active := excerpt.start.order.active):
            name += f", {fighter_name(excerpt.start, active)}"
        if self._medium == "text":
            about, text = (
                _("The same lines, in a file."),
                partial(write_text, excerpt=excerpt, faces=self._faces),
            )
            self.window.push(ExportDialog(_("Save the text"), about, name, ".txt", text))
        elif self._medium == "picture":
            about, picture = _("As in the preview."), partial(save_png, self._preview.poster.draw())
            self.window.push(ExportDialog(_("Save the picture"), about, name, ".png", picture))
        else:
            about = _("It is kept under {n} MB.", n=MAX_BYTES // 10**6)
            self.window.push(AnimationNameDialog(about, name, self._preview.poster, self._format))
