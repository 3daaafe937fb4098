"""Frames as a GIF or a WebP. Neither keeps more than a frame or two, however many there are."""

import io
from collections.abc import Iterable, Iterator, Sequence

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 255
"""The one colour of a GIF's palette that is transparent."""
_GIF_END = b";"


def shared_palette(samples: Sequence[Image.Image]) -> Image.Image:
    """An octree keeps the colours of small things, such as the sides', which a median cut loses."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    colours = sheet.quantize(_UNCHANGED, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours[: 3 * _UNCHANGED])
    return palette


def write_gif(
    file: io.BytesIO, frames: Iterable[Image.Image], ms: int, palette: Image.Image
) -> None:
    """A frame at a time, where `Image.save` would hold them all until the last.

    Without dither, what has not moved has the same pixels as before, and is left transparent.
    """
    shown: Image.Image | None = None
    waiting, offset, duration = Image.Image(), (0, 0), 0

    def flush() -> None:
        options = {"duration": duration, "transparency": _UNCHANGED, "disposal": 1}
        file.writelines(GifImagePlugin.getdata(waiting, offset, **options))

    for picture in frames:
        frame = picture.quantize(palette=palette, dither=Image.Dither.NONE)
        if shown is None:
            waiting = frame.copy()
            waiting.putpalette([*(palette.getpalette() or []), *[0] * 768][:768])
            file.writelines(GifImagePlugin.getheader(waiting, info={"loop": 0})[0])
        elif box := (change := ImageChops.subtract_modulo(frame, shown)).getbbox():
            flush()
            waiting, offset, duration = frame.crop(box), box[:2], 0
            waiting.paste(_UNCHANGED, mask=change.crop(box).point([255, *[0] * 255], "1"))
        shown, duration = frame, duration + ms
    flush()
    file.write(_GIF_END)


class _Reel(Image.Image):
    """A sequence whose frames are made as they are sought, where a list would hold them all."""

    def __init__(self, frames: Iterator[Image.Image], count: int) -> None:
        super().__init__()
        self.n_frames, self._frames = count, frames

    def seek(self, frame: int) -> None:
        picture = next(self._frames)
        self.im, self._mode, self._size = picture.im, picture.mode, picture.size


def write_webp(file: io.BytesIO, frames: Iterator[Image.Image], ms: int, count: int) -> None:
    """Key frames only help a player to seek, so there are none."""
    first, rest = next(frames), [_Reel(frames, count - 1)]
    first.save(
        file, "WEBP", save_all=True, append_images=rest, duration=ms, quality=80, method=2, kmax=0
    )
