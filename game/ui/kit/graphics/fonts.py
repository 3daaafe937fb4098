"""Single lines of text and icons as surfaces, with other fonts for the glyphs that ours lack."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

import font_source_sans_pro as sans
import font_source_serif_pro as serif
import pygame
import pygame.freetype
from fonticon_mdi7 import MDI7

from game.text.say import sanitised
from game.ui.kit.graphics.theme import Color, FontFace

_FILES: dict[FontFace, str] = {
    "regular": sans.SourceSansPro,
    "bold": sans.SourceSansProSemibold,
    "italic": sans.SourceSansProIt,
    "serif": serif.SourceSerifProSemibold,
    "icon": MDI7.__font_file__,
}
_DRAWN_AS_ICONS = {"▸": "menu_right", "◂": "menu_left", "▾": "menu_down", "★": "star"}
_SYSTEM_FONTS = (
    *("dejavusans", "segoeui", "segoeuisymbol", "applesymbols", "arialunicodems", "notosans"),
    *("notosanscjksc", "droidsansfallback", "microsoftyahei", "yugothic", "malgungothic"),
)


def glyph(icon: str) -> str:
    """The character of a Material Design icon, by its name: "sword", "shield-outline"."""
    character: str = getattr(MDI7, icon.replace("-", "_"))
    return character


def line_height(pixels: int) -> int:
    return round(pixels * 1.3)


@lru_cache(maxsize=8192)
def text_width(text: str, face: FontFace, pixels: int) -> int:
    return sum(_font(file, pixels).size(part)[0] for file, part in _parts(text, face))


@lru_cache(maxsize=1024)
def render_text(text: str, face: FontFace, pixels: int, color: Color) -> pygame.Surface:
    """One line, `line_height` tall. The surface is shared: do not draw on it."""
    height = line_height(pixels)
    surface = pygame.Surface((text_width(text, face, pixels), height), pygame.SRCALPHA)
    x = 0
    for file, part in _parts(text, face):
        font = _font(file, pixels)
        if width := font.size(part)[0]:
            centred = (height - font.get_height() + 1) // 2
            y = centred if file == _FILES["icon"] else round(pixels * 0.98) - font.get_ascent()
            surface.blit(font.render(part, True, color), (x, y))
            x += width
    return surface


@lru_cache(maxsize=96)
def _font(file: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, max(1, pixels))


def _parts(text: str, face: FontFace) -> Iterator[tuple[str, str]]:
    """Stretches of the text, each with the file of the font that can draw it."""
    text = sanitised(text)
    if text.isascii() or face == "icon":
        yield _FILES[face], text
        return
    for file, found in groupby((_source(each, face) for each in text), key=lambda pair: pair[0]):
        yield file, "".join(character for _, character in found)


@lru_cache(maxsize=8192)
def _source(character: str, face: FontFace) -> tuple[str, str]:
    if _has(_FILES[face], character):
        return _FILES[face], character
    if character in _DRAWN_AS_ICONS:
        return _FILES["icon"], glyph(_DRAWN_AS_ICONS[character])
    for file in _system_files():
        if _has(file, character):
            return file, character
    return _FILES[face], "?"


def _has(file: str, character: str) -> bool:
    return _glyph_table(file).get_metrics(character)[0] is not None


@cache
def _glyph_table(file: str) -> pygame.freetype.Font:
    # Only freetype tells a missing glyph from one that is there.
    pygame.freetype.init()
    return pygame.freetype.Font(file, 16)


@cache
def _system_files() -> tuple[str, ...]:
    installed = set(pygame.font.get_fonts())
    files = (pygame.font.match_font(name) for name in _SYSTEM_FONTS if name in installed)
    return tuple(file for file in files if file)
