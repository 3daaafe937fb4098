"""Plays an excerpt on a poster, by a clock of its own."""

from collections.abc import Iterator
from itertools import groupby

from game.battle.ecs.events import Contested, Struck
from game.play.post.excerpts import turn_of
from game.ui.export.poster import Poster
from game.ui.export.shots import places_of, standing

TICK_MS = 20
"""GIF counts in hundredths of a second, and viewers slow down any frame shorter than two."""
_BOARD_MS = 16
"""What passes on the board in a tick: a viewer, who does not know what is coming, needs longer."""
_OPENING_MS, _AFTER_ROLL_MS, _BEFORE_TURN_MS, _CLOSING_MS = 600, 500, 300, 2600


def ticks(poster: Poster) -> Iterator[None]:
    """The poster can be drawn after each. It is the same every time."""
    excerpt, playback = poster.excerpt, poster.board.playback
    poster.rewind()
    # A camera that holds still is easier to follow, and then only what moves has to be stored.
    # Where it cannot, it cuts from turn to turn rather than glide.
    still = poster.hold(places_of(excerpt.plies) or standing(excerpt.start))
    turns = groupby(excerpt.steps(), lambda step: turn_of(step[0]))
    for index, (_turn, group) in enumerate(turns):
        steps = list(group)
        places = places_of(ply for ply, _after in steps)
        if not (poster.shows(places) if index else still):
            poster.close_in(places)
        yield from _wait(poster, _BEFORE_TURN_MS if index else _OPENING_MS)
        for ply, after in steps:
            playback.play(ply.beats, after)
            poster.refresh()
            while playback.busy:
                yield from _wait(poster, TICK_MS)
            if any(isinstance(beat.event, Struck | Contested) for beat in ply.beats):
                yield from _wait(poster, _AFTER_ROLL_MS)
    yield from _wait(poster, _CLOSING_MS)


def _wait(poster: Poster, ms: int) -> Iterator[None]:
    for _ in range(ms // TICK_MS):
        poster.advance(_BOARD_MS)
        yield
