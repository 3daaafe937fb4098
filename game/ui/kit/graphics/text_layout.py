"""Word wrapping: breaking runs of text into lines."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from game.ui.kit.graphics.bidi import directional_runs, has_right_to_left, reads_right_to_left
from game.ui.kit.graphics.fonts import line_height, text_width
from game.ui.kit.graphics.theme import FontFace

TextRun = tuple[str, FontFace]
UNLIMITED = 1 << 20
ELLIPSIS = "…"
_NUMBERED_NAME = re.compile(r"\D{1,40}( \d{1,3})")
"""Its number is kept when it is cut short, since nothing else tells it from its namesakes."""
_TOKEN = re.compile(r"\n| +|[^ \n]{1,300}")


class TextFragment(NamedTuple):
    """The part of one run that lies on one line, and goes in one direction."""

    run: int
    text: str
    face: FontFace
    x: int
    width: int
    right_to_left: bool = False


TextLine = list[TextFragment]


class TextBlock(NamedTuple):
    lines: list[TextLine]
    width: int
    height: int
    truncated: bool
    broken_words: tuple[str, ...]


def line_width(line: TextLine) -> int:
    return line[-1].x + line[-1].width if line else 0


@lru_cache(maxsize=8192)
def wrap_text(
    runs: tuple[TextRun, ...], pixels: int, limit: int, max_lines: int | None
) -> TextBlock:
    """Wrap at spaces, or inside a word that is wider than `limit`."""
    breaker = _LineBreaker(runs, pixels, limit)
    for word in _words(runs):
        breaker.add(word)
        if max_lines and len(breaker.lines) > max_lines:
            break
    lines = breaker.lines[:max_lines]
    truncated = len(lines) < len(breaker.lines)
    if truncated:
        numbered = max_lines == len(runs) == 1 and _NUMBERED_NAME.fullmatch(runs[0][0])
        lines[-1] = breaker.with_ellipsis(len(lines) - 1, numbered[1] if numbered else "")
    width, height = max(map(line_width, lines)), len(lines) * line_height(pixels)
    if has_right_to_left(whole := "".join(text for text, _face in runs)):
        lines = [_in_visual_order(line, pixels, reads_right_to_left(whole)) for line in lines]
    return TextBlock(lines, width, height, truncated, tuple(breaker.broken_words))


@lru_cache(maxsize=4096)
def widest_word(runs: tuple[TextRun, ...], pixels: int) -> int:
    widths = (sum(text_width(t, runs[run][1], pixels) for run, t in word) for word in _words(runs))
    return max(widths, default=0)


def _in_visual_order(line: TextLine, pixels: int, right_to_left: bool) -> TextLine:
    """Lines are broken in the order of reading, and each is then rearranged by itself."""
    starts = list(accumulate((len(fragment.text) for fragment in line), initial=0))
    ordered: TextLine = []
    for span in directional_runs("".join(fragment.text for fragment in line), right_to_left):
        pieces = [
            (fragment, fragment.text[max(0, span.start - start) : max(0, span.end - start)])
            for fragment, start in zip(line, starts, strict=False)
        ]
        for (run, _whole, face, *_place), text in pieces[:: -1 if span.right_to_left else 1]:
            if text:
                width = text_width(text, face, pixels, span.right_to_left)
                ordered.append(
                    TextFragment(run, text, face, line_width(ordered), width, span.right_to_left)
                )
    return ordered


def _words(runs: tuple[TextRun, ...]) -> list[list[tuple[int, str]]]:
    """Words, gaps and line ends. A word may span runs, as a link and its comma do."""
    words: list[list[tuple[int, str]]] = []
    for run, (text, _) in enumerate(runs):
        for token in _TOKEN.findall(text):
            if words and token[0] not in " \n" and words[-1][-1][1][0] not in " \n":
                words[-1].append((run, token))
            else:
                words.append([(run, token)])
    return words


class _LineBreaker:
    def __init__(self, runs: tuple[TextRun, ...], pixels: int, limit: int) -> None:
        self.runs, self.pixels, self.limit = runs, pixels, limit
        self.lines: list[TextLine] = [[]]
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

    def with_ellipsis(self, index: int, ending: str) -> TextLine:
        """That line, with as much of the next as fits before an ellipsis and the `ending`."""
        parts = [(fragment.run, fragment.text) for fragment in self.lines[index]]
        if not self.broken_words:
            for fragment in self.lines[index + 1][:1]:
                parts.append((fragment.run, " " + fragment.text))
        tail = ELLIPSIS + ending
        if text_width(tail, "bold", self.pixels) + self.pixels > self.limit:
            tail = ELLIPSIS
        room = self.limit - text_width(tail, "bold", self.pixels)
        line: TextLine = []
        for run, text in parts:
            fitting = self._fitting(line, run, text, room)
            line = self._joined(line, [(run, text[:fitting])])
            if fitting < len(text):
                break
        return self._joined(line, [(line[-1].run if line else 0, tail)])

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

    def _fitting(self, line: TextLine, run: int, text: str, room: int) -> int:
        def width(count: int) -> int:
            return line_width(self._joined(line, [(run, text[:count])]))

        return bisect_right(range(1, len(text) + 1), room, key=width)

    def _joined(self, line: TextLine, parts: list[tuple[int, str]]) -> TextLine:
        line = line.copy()
        for run, text in parts:
            whole = line.pop().text + text if line and line[-1].run == run else text
            face = self.runs[run][1]
            width = text_width(whole, face, self.pixels)
            line.append(TextFragment(run, whole, face, line_width(line), width))
        return line
