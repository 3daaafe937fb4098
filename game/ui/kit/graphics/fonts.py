"""Single lines of text and icons as surfaces, with other fonts for the glyphs that ours lack."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import font_source_sans_pro as sans
import font_source_serif_pro as serif
import fontpkg_heebo as hebrew
import fontpkg_ibm_plex_sans_arabic as arabic
import pygame
import pygame.freetype
from fonticon_mdi7 import MDI7

from game.text.say import sanitised
from game.ui.kit.graphics.bidi import directional_runs, reads_right_to_left
from game.ui.kit.graphics.theme import Color, FontFace

_FILES: dict[FontFace, str] = {
    "regular": sans.SourceSansPro,
    "bold": sans.SourceSansProSemibold,
    "italic": sans.SourceSansProIt,
    "serif": serif.SourceSerifProSemibold,
    "icon": MDI7.__font_file__,
}
_HEBREW = str(hebrew.ROOT / "files" / "Heebo[wght].ttf")
_ARABIC, _ARABIC_BOLD = (
    str(arabic.ROOT / "files" / f"IBMPlexSansArabic-{weight}.ttf")
    for weight in ("Regular", "SemiBold")
)
_BASELINE, _ARABIC_BASELINE = 0.98, 0.86
"""In font sizes from the top of the line. Arabic needs room below for the dots of its letters."""
_BOLD_FACES = ("bold", "serif")
_ARABIC_SCRIPT = re.compile("[\u0600-\u06ff\u0750-\u08ff\ufb50-\ufdff\ufe70-\ufefc]")
_HEBREW_SCRIPT = re.compile("[\u0590-\u05ff\ufb1d-\ufb4f]")
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_DIRECTION_MARKS = "\u200e\u200f\u061c"
_DRAWN_AS_ICONS = {"▸": "menu_right", "◂": "menu_left", "▾": "menu_down", "★": "star"}
_SYSTEM_FONTS = (
    *("dejavusans", "segoeui", "segoeuisymbol", "applesymbols", "arialunicodems", "notosans"),
    *("notosanscjksc", "droidsansfallback", "microsoftyahei", "yugothic", "malgungothic"),
)


class _Part(NamedTuple):
    """A stretch of text that one font draws in one direction."""

    text: str
    file: str
    right_to_left: bool = False


def is_arabic(character: str) -> bool:
    return _ARABIC_SCRIPT.match(character) is not None


def glyph(icon: str) -> str:
    """The character of a Material Design icon, by its name: "sword", "shield-outline"."""
    character: str = getattr(MDI7, icon.replace("-", "_"))
    return character


def line_height(pixels: int) -> int:
    return round(pixels * 1.3)


@lru_cache(maxsize=8192)
def text_width(text: str, face: FontFace, pixels: int, right_to_left: bool | None = None) -> int:
    parts = _parts(text, face, right_to_left)
    return sum(_font_for(part, pixels).size(part.text)[0] for part in parts)


@lru_cache(maxsize=1024)
def render_text(
    text: str, face: FontFace, pixels: int, color: Color, right_to_left: bool | None = None
) -> pygame.Surface:
    """One line, `line_height` tall. The surface is shared: do not draw on it.

    `right_to_left` is for a piece of a longer line, which has already been put in order.
    """
    height = line_height(pixels)
    size = text_width(text, face, pixels, right_to_left), height
    surface = pygame.Surface(size, pygame.SRCALPHA)
    x = 0
    for part in _parts(text, face, right_to_left):
        font = _font_for(part, pixels)
        if width := font.size(part.text)[0]:
            centred = (height - font.get_height() + 1) // 2
            baseline = _ARABIC_BASELINE if part.file in (_ARABIC, _ARABIC_BOLD) else _BASELINE
            on_baseline = round(pixels * baseline) - font.get_ascent()
            y = centred if part.file == _FILES["icon"] else on_baseline
            surface.blit(font.render(part.text, True, color), (x, y))
            x += width
    return surface


def _font_for(part: _Part, pixels: int) -> pygame.font.Font:
    script = "Arab" if is_arabic(part.text.lstrip(_JOINERS)) else "Hebr"
    return _font(part.file, pixels, script if part.right_to_left else None)


@lru_cache(maxsize=96)
def _font(file: str, pixels: int, rtl_script: str | None) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(file, max(1, pixels))
    if rtl_script:
        font.set_script(rtl_script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _parts(text: str, face: FontFace, right_to_left: bool | None) -> Iterator[_Part]:
    """From left to right."""
    text = sanitised(text)
    if face == "icon" or (text.isascii() and not right_to_left):
        yield _Part(text, _FILES[face])
    elif right_to_left is None:
        for run in directional_runs(text, reads_right_to_left(text)):
            yield from _parts(text[run.start : run.end], face, run.right_to_left)
    else:
        sources = (_source(each, face) for each in text if each not in _DIRECTION_MARKS)
        parts = [
            _Part("".join(character for _, character in found), file, right_to_left)
            for file, found in groupby(sources, key=lambda pair: pair[0])
        ]
        yield from reversed(parts) if right_to_left else parts


@lru_cache(maxsize=8192)
def _source(character: str, face: FontFace) -> tuple[str, str]:
    """The file of the font that can draw it, and the character to ask that font for."""
    arabic_file = _ARABIC_BOLD if face in _BOLD_FACES else _ARABIC
    if character in _JOINERS or (is_arabic(character) and _has(arabic_file, character)):
        return arabic_file, character
    if _HEBREW_SCRIPT.match(character) and _has(_HEBREW, character):
        return _HEBREW, character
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
