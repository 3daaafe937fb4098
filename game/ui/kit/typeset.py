"""Breaking runs of text into lines."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from game.ui.kit.fonts import line_height, text_width
from game.ui.kit.theme import Face

Run = tuple[str, Face]
UNLIMITED = 1 << 20
ELLIPSIS = "…"
_TOKEN = re.compile(r"\n| +|[^ \n]{1,300}")


class Piece(NamedTuple):
    """The part of one run that lies on one line."""

    run: int
    text: str
    face: Face
    x: int
    width: int


Line = list[Piece]


class Block(NamedTuple):
    lines: list[Line]
    width: int
    height: int
    shortened: bool
    broken_words: tuple[str, ...]


def line_width(line: Line) -> int:
    return line[-1].x + line[-1].width if line else 0


@lru_cache(maxsize=8192)
def typeset(runs: tuple[Run, ...], pixels: int, limit: int, most_lines: int | None) -> Block:
    """Wrap at spaces, or inside a word that is wider than `limit`."""
    setter = _Setter(runs, pixels, limit)
    for word in _words(runs):
        setter.add(word)
        if most_lines and len(setter.lines) > most_lines:
            break
    lines = setter.lines[:most_lines]
    shortened = len(lines) < len(setter.lines)
    if shortened:
        lines[-1] = setter.with_ellipsis(len(lines) - 1)
    width, height = max(map(line_width, lines)), len(lines) * line_height(pixels)
    return Block(lines, width, height, shortened, tuple(setter.broken_words))


@lru_cache(maxsize=4096)
def widest_word(runs: tuple[Run, ...], pixels: int) -> int:
    widths = (sum(text_width(t, runs[run][1], pixels) for run, t in word) for word in _words(runs))
    return max(widths, default=0)


def _words(runs: tuple[Run, ...]) -> list[list[tuple[int, str]]]:
    """Words, gaps and line ends. A word may span runs, as a link and its comma do."""
    words: list[list[tuple[int, str]]] = []
    for run, (text, _) in enumerate(runs):
        for token in _TOKEN.findall(text):
            if words and token[0] not in " \n" and words[-1][-1][1][0] not in " \n":
                words[-1].append((run, token))
            else:
                words.append([(run, token)])
    return words


class _Setter:
    def __init__(self, runs: tuple[Run, ...], pixels: int, limit: int) -> None:
        self.runs, self.pixels, self.limit = runs, pixels, limit
        self.lines: list[Line] = [[]]
        self.broken_words: list[str] = []
        self.gap: list[tuple[int, str]] = []

    def add(self, word: list[tuple[int, str]]) -> None:
        if word[0][1][0] == " ":
            self.gap += word
            return
        gap, self.gap = self.gap, []
        if word[0][1] == "\n":
            self.lines.append([])
            return
        longer = self._joined(self.lines[-1], gap + word)
        if line_width(longer) <= self.limit:
            self.lines[-1] = longer
            return
        if self.lines[-1]:
            self.lines.append([])
        alone = self._joined([], word)
        if line_width(alone) <= self.limit:
            self.lines[-1] = alone
        else:
            self._break(word)

    def with_ellipsis(self, index: int) -> Line:
        """That line, with as much of the next as fits before an ellipsis."""
        parts = [(piece.run, piece.text) for piece in self.lines[index]]
        if not self.broken_words:
            for piece in self.lines[index + 1][:1]:
                parts.append((piece.run, " " + piece.text))
        room = self.limit - text_width(ELLIPSIS, "bold", self.pixels)
        line: Line = []
        for run, text in parts:
            fitting = self._fitting(line, run, text, room)
            line = self._joined(line, [(run, text[:fitting])])
            if fitting < len(text):
                break
        return self._joined(line, [(line[-1].run if line else 0, ELLIPSIS)])

    def _break(self, word: list[tuple[int, str]]) -> None:
        self.broken_words.append("".join(text for _, text in word))
        for run, text in word:
            rest = text
            while rest:
                line = self.lines[-1]
                fitting = max(self._fitting(line, run, rest, self.limit), 0 if line else 1)
                self.lines[-1] = self._joined(line, [(run, rest[:fitting])])
                if rest := rest[fitting:]:
                    self.lines.append([])

    def _fitting(self, line: Line, run: int, text: str, room: int) -> int:
        def width(count: int) -> int:
            return line_width(self._joined(line, [(run, text[:count])]))

        return bisect_right(range(1, len(text) + 1), room, key=width)

    def _joined(self, line: Line, parts: list[tuple[int, str]]) -> Line:
        line = line.copy()
        for run, text in parts:
            whole = line.pop().text + text if line and line[-1].run == run else text
            face = self.runs[run][1]
            width = text_width(whole, face, self.pixels)
            line.append(Piece(run, whole, face, line_width(line), width))
        return line
