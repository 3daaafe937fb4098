"""What is posted as a picture: the turn order, the board with names on it, and a caption."""

from collections.abc import Collection
from itertools import islice

from pygame import Surface

from game.model.grid import Square
from game.play.post.excerpts import Excerpt
from game.text.goals import result_sentence
from game.ui.board import BoardView, Tag
from game.ui.board.marks.coordinates import GridLines
from game.ui.export.name_tags import NameTags
from game.ui.export.offscreen import Offscreen
from game.ui.export.rulers import with_rulers
from game.ui.export.shots import places_of, shot_holding, standing
from game.ui.kit import Column, Flow, Row, Text, Widget, theme
from game.ui.kit.widget import PixelSize
from game.ui.panels.goals import goal_lines, goal_marks
from game.ui.panels.initiative_track import initiative_track

PICTURE_SIZE = (1600, 900)
MAX_CAPTION = 200
_WIDTH_UNITS, _UNITS_A_FIGHTER, _MIN_SCALE = 960, 120, 1.1
"""It is laid out as if this wide; wider if it has the pixels, to name all of a long turn order."""
_MOST_GOALS = 4
_CAPTION = theme.Style("serif", 18)


class Poster:
    """It starts at the end of its excerpt. A change of `grid` shows after the next `reset`."""

    def __init__(
        self, excerpt: Excerpt, caption: str, size: PixelSize = PICTURE_SIZE, grid: bool = False
    ) -> None:
        self.grid = grid
        self.board = BoardView(excerpt.end, excerpt.info)
        self.board.playback.live, self._now = False, 0
        self.reset(excerpt, caption, size)

    def reset(self, excerpt: Excerpt, caption: str, size: PixelSize) -> None:
        """For the same battle, it is cheaper than a new one, which reads the map again."""
        self.excerpt, self.caption = excerpt, caption[:MAX_CAPTION].strip()
        self._names = NameTags(self.board.playback)
        everyone = standing(excerpt.end)
        roomy = min(_UNITS_A_FIGHTER * len(everyone), size[0] / _MIN_SCALE)
        self._units = max(_WIDTH_UNITS, roomy)
        self._screen = Offscreen(self._view, size, size[0] / self._units)
        self.rewind(to_start=False)
        latest = self.excerpt.last_turn().plies
        if not self.hold(everyone | places_of(latest)):
            self.close_in(places_of(latest))

    def rewind(self, to_start: bool = True) -> None:
        excerpt, playback = self.excerpt, self.board.playback
        playback.fallen.clear()
        playback.note_fallen(excerpt.earlier_beats())
        if not to_start:
            playback.note_fallen(beat for ply in excerpt.plies for beat in ply.beats)
        self.board.show(excerpt.start if to_start else excerpt.end)
        self._screen.lay_out()
        grid, camera = self.board.state.grid, self.board.camera
        camera.resize((grid.width, grid.height))
        camera.set_viewport(self._canvas.rect.copy(), self._screen.scale)

    def hold(self, needed: Collection[Square]) -> bool:
        """Frame those squares, and as many fighters as fit. False if they are too far apart."""
        state, camera = self.board.state, self.board.camera
        if shot := shot_holding(needed, standing(state), state.grid, camera.rect.size):
            camera.hold(shot)
        return shot is not None

    def shows(self, places: Collection[Square]) -> bool:
        camera = self.board.camera
        return all(camera.rect.contains(camera.rect_of(square)) for square in places)

    def close_in(self, places: Collection[Square]) -> None:
        """On those places, or else on whoever decides, or on anybody."""
        state = self.board.state
        fighters = filter(None, (state.decider, *state.fighters))
        first = [each.position.square for each in fighters if each.position]
        if not (self.hold(places) or self.hold(first[:1])):
            self.board.camera.fit()

    def refresh(self) -> None:
        self._screen.refresh()

    def advance(self, ms: int) -> None:
        self._now += ms
        self.board.update(self._screen, self._now)

    def draw(self) -> Surface:
        return self._screen.draw()

    def _view(self) -> Widget:
        state = self.board.state
        order: Widget
        if state.result:
            order = Text(
                result_sentence(state.result, state), style=theme.STRONG, color=theme.GOLD, lines=1
            )
        else:
            order = initiative_track(state, self._units - 2 * theme.M, lambda fighter: None)
        goals = (mark for mark in goal_marks(state) if not isinstance(mark, Tag))
        self._canvas = self.board.widget([*goals, *[GridLines()] * self.grid, self._names.mark])
        listed = list(islice(goal_lines(state), _MOST_GOALS)) if self.grid else []
        caption = Text(self.caption, style=_CAPTION, align="center", lines=2, grow=1)
        return Column(
            Row(bool(state.order.round) and order, height=42, padding=(theme.M, 0)),
            with_rulers(self.board, self._canvas) if self.grid else self._canvas,
            bool(listed) and Flow(*listed, gap=theme.L, padding=(theme.M, 3)),
            bool(self.caption) and Row(caption, padding=(theme.M, 5)),
            gap=0,
        )
