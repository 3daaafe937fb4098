import io
import threading
from random import Random

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from game.battle.actions.dash import Dash
from game.play.post.excerpts import rounds_of
from game.ui.export.animation import BEST, AnimationExport
from game.ui.export.encoders import shared_palette, write_gif, write_webp
from game.ui.export.poster import Poster
from tests.play.matches import staged_match


def export_of(format, **options):
    match = staged_match("A...B")
    match.play(Dash(to=(3, 0)))
    excerpt = rounds_of(match.history, match.state, match.info)[1]
    return AnimationExport(Poster(excerpt, "", BEST.size), format, **options)


@pytest.mark.parametrize("format", ["gif", "webp"])
def test_each_frame_comes_back_for_as_long_as_it_was_shown(format):
    random, frames = Random(1), [Image.new("RGB", (64, 48), "navy")]
    for colour in ("red", "white", "black", "gold"):
        frames.append(frames[-1].copy())
        frames[-1].paste(colour, (x := random.randrange(40), 8, x + 24, 40))
    shown, file = [*frames[:2], frames[1], *frames[2:]], io.BytesIO()
    if format == "gif":
        write_gif(file, shown, 40, shared_palette(frames))
    else:
        write_webp(file, iter(shown), 40, len(shown))
    read = [each.convert("RGB") for each in ImageSequence.Iterator(Image.open(file))]
    assert [each.info["duration"] for each in read] == [40, 80, 40, 40, 40]
    for got, wanted in zip(read, frames, strict=True):
        error = max(ImageStat.Stat(ImageChops.difference(got, wanted)).mean)
        assert error == 0 if format == "gif" else error < 6


def test_one_that_is_too_large_is_made_again_until_it_fits():
    export = export_of("gif", limit=60_000)
    list(export.steps)
    made = Image.open(io.BytesIO(export.data))
    assert len(export.data) <= 60_000
    assert export.attempts > 1
    assert made.n_frames > 1
    assert made.width < BEST.width


@pytest.mark.parametrize("format", ["gif", "webp"])
def test_cancelling_ends_its_thread(format):
    before, export = threading.active_count(), export_of(format)
    next(share for share in export.steps if share > 0.05)
    assert threading.active_count() == before + 1
    export.steps.close()
    assert (threading.active_count(), export.data) == (before, b"")
