"""The screen that asks how large a picture's squares are, and where they begin."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.files.maps.battlemaps.bare_picture import cell_from_name, read_painting
from game.files.maps.battlemaps.grid_guess import usual_square
from game.files.maps.battlemaps.painting import whole_squares
from game.files.maps.values import SMALLEST_SQUARE, Alignment, MapPoint
from game.model import limits
from game.model.message import BadInput, message
from game.text.say import _, explain, sanitised
from game.ui.app import App
from game.ui.kit import (
    ARROWS,
    LEFT,
    Button,
    Canvas,
    Flow,
    MessageDialog,
    NumberField,
    Panel,
    PointerEvent,
    Row,
    Scroll,
    Slider,
    Text,
    Widget,
    theme,
)
from game.ui.screens.alignment.picture_view import PictureView
from game.ui.screens.common.page import MenuPage, labelled
from game.ui.screens.common.recent_maps import remembered_alignment

_FINE_STEP, _PAN_PIXELS, _SLIDER_TOP = 0.1, 80, 320


class AlignmentScreen(MenuPage):
    """Raises `BadInput` if the picture cannot be read. `on_aligned` may raise it too."""

    first_focus = "align.done"

    def __init__(
        self,
        app: App,
        path: Path,
        on_aligned: Callable[[Alignment], object],
        start: Alignment | None,
    ) -> None:
        super().__init__(app)
        painting = read_painting(path)
        self._path, self._size, self._on_aligned = path, painting.size, on_aligned
        self._view = PictureView(painting)
        if not self._view.readable:
            raise BadInput(message("battlemap.bad_picture"), path)
        self._smallest = max(SMALLEST_SQUARE, math.ceil(max(self._size) / limits.MAP_SIDE))
        self._largest = max(min(self._size), self._smallest)
        self._guess = self._view.guess()
        named = cell_from_name(path, self._size)
        plain = Alignment(named[0] if named else usual_square(self._size))
        start = start or remembered_alignment(app, path)
        self._use(start or (plain if named else self._guess or plain))

    @property
    def alignment(self) -> Alignment:
        """Its first square is the first whose centre is on the picture."""
        x, y = (round(math.remainder(at, self._square), 2) + 0.0 for at in self._pivot)
        return Alignment(self._square, (x, y))

    def view(self) -> Widget:
        picture = Canvas(
            "align.picture",
            lambda surface, rect, _scale: self._view.draw(surface, rect, self.alignment),
            on_pointer=self._on_pointer,
            on_key=self._on_key,
            grow=1,
        )
        controls = Panel(
            Scroll("align.controls", *self._controls(), gap=12),
            width=250 if self.viewport.compact else 300,
        )
        done = Button("align.done", _("Use this grid"), self._done, icon="check", variant="primary")
        title = _("Align the grid: {file}", file=sanitised(self._path.name))
        return self.page(title, Row(picture, controls, gap=12, grow=1), tools=[done])

    def _controls(self) -> list[Widget | None]:
        square, offset = self._square, self.alignment.offset
        across, down = (
            whole_squares((side - at) / square) for side, at in zip(self._size, offset, strict=True)
        )
        low, high = self._smallest, self._largest
        fewest, most = math.ceil(self._size[0] / high), max(self._size[0] // low, 1)
        offsets = (
            NumberField(f"align.{name}", at, -high, high, partial(self._set_offset, axis), step=1.0)
            for axis, (name, at) in enumerate(zip("xy", offset, strict=True))
        )
        return [
            Text(_("{across} × {down} squares", across=across, down=down), style=theme.FIGURE),
            self._about_the_guess(),
            labelled(
                _("Pixels to a square"),
                NumberField("align.square", square, low, high, self._set_square, step=_FINE_STEP),
            ),
            Slider(
                "align.slider",
                round(square),
                low,
                max(min(high, _SLIDER_TOP), round(square), low + 1),
                self._set_square,
            ),
            labelled(
                _("Or the squares across the whole picture"),
                NumberField("align.across", across, fewest, most, self._set_across),
            ),
            labelled(_("Offset across and down, in pixels"), Flow(*offsets)),
            labelled(_("Zoom"), self._zoom_buttons()),
            Text(
                _(
                    "Click a corner of a square to pin the grid there. Drag to look around. On the"
                    " picture, the arrows move the grid, and with Shift the view."
                ),
                style=theme.CAPTION,
            ),
        ]

    def _about_the_guess(self) -> Widget:
        if self._guess is None:
            text = _("No grid was found on the picture. A square is about as wide as a door.")
            return Text(text, style=theme.SMALL, color=theme.WARNING)
        if self._guess == self.alignment:
            text = _("This grid follows the lines on the picture. Check that they match.")
            return Text(text, style=theme.SMALL, color=theme.GOOD)
        return Button(
            "align.guess", _("Follow the picture's lines"), partial(self._use, self._guess)
        )

    def _zoom_buttons(self) -> Widget:
        view = self._view
        return Flow(
            Button(
                "align.out",
                on_press=partial(view.zoom, -1),
                icon="magnify_minus_outline",
                hotkey="-",
                tooltip=_("Zoom out"),
            ),
            Button(
                "align.in",
                on_press=partial(view.zoom, 1),
                icon="magnify_plus_outline",
                hotkey="+",
                tooltip=_("Zoom in"),
            ),
            Button("align.fit", _("Whole picture"), view.fit),
        )

    def _use(self, alignment: Alignment) -> None:
        self._pivot: MapPoint = alignment.offset
        """A corner of the grid, which stays where it is while the squares change size."""
        self._set_square(alignment.square)

    def _set_square(self, pixels: float) -> None:
        self._square = round(min(max(pixels, self._smallest), self._largest), 3)

    def _set_across(self, squares: int) -> None:
        self._use(Alignment(self._size[0] / squares))

    def _set_offset(self, axis: int, pixels: float) -> None:
        x, y = self.alignment.offset
        self._pivot = (x, pixels) if axis else (pixels, y)

    def _on_pointer(self, event: PointerEvent) -> bool:
        if event.kind == "wheel":
            self._view.zoom(event.wheel, event.position)
        elif event.kind == "drag":
            self._view.pan(event.moved)
        elif event.kind == "click" and event.button == LEFT:
            x, y = self._view.point_at(event.position)
            self._pivot = round(x), round(y)
        else:
            return event.kind == "press"
        return True

    def _on_key(self, key: str) -> bool:
        if (way := ARROWS.get(key.removeprefix("shift+"))) is None:
            return False
        if key in ARROWS:
            self._pivot = self._pivot[0] + way[0], self._pivot[1] + way[1]
        else:
            self._view.pan((-way[0] * _PAN_PIXELS, -way[1] * _PAN_PIXELS))
        return True

    def _done(self) -> None:
        self.close()
        try:
            self._on_aligned(self.alignment)
        except BadInput as error:
            self.window.push(self)
            self.window.push(MessageDialog(_("This file cannot be opened"), explain(error)))
