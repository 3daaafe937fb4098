"""The rulebook, read from the little Markdown that `assets/rulebook/` uses."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Literal

from msgspec import Struct

from game.resources import ASSETS

SOURCES = ASSETS / "rulebook"
INTRODUCTION = "0"

_HEADING = re.compile(r"^#+ (?:([\d.]*\d)\.? )?(.*)\n", re.MULTILINE)
_MARKUP = re.compile(
    r"\*\*(?P<mark>[TPR])\*\*|\*(?P<italic>[^*]+)\*|`(?P<code>[^`]+)`|§(?P<link>\d+(?:\.\d+)?)"
)
_SNIPPET_BEFORE, _SNIPPET_LENGTH = 40, 170


class Stretch(Struct, frozen=True):
    """`style` is `plain`, `italic`, `code`, `mark` (T, P or R) or `link` (a rule's number)."""

    text: str
    style: str = "plain"


Prose = tuple[Stretch, ...]


class Passage(Struct, frozen=True):
    """A paragraph is one row of one cell, a list has one cell to a row, a table a header row."""

    kind: Literal["paragraph", "list", "table"]
    rows: tuple[tuple[Prose, ...], ...]


class Rule(Struct, frozen=True):
    """A numbered rule, or the heading of a chapter with the text that opens it."""

    number: str
    title: str
    passages: tuple[Passage, ...]

    @property
    def chapter(self) -> str:
        return self.number.partition(".")[0]

    @property
    def stretches(self) -> list[Stretch]:
        return [each for cell in self._cells() for each in cell]

    @property
    def text(self) -> str:
        """With no markup and no marks."""
        cells = ("".join(s.text for s in cell if s.style != "mark") for cell in self._cells())
        return " ".join(" ".join(cells).split())

    def _cells(self) -> Iterator[Prose]:
        return (cell for passage in self.passages for row in passage.rows for cell in row)


class Found(Struct, frozen=True):
    rule: Rule
    snippet: str


@cache
def rulebook(language: str) -> dict[str, Rule]:
    """Every chapter and rule by its number, in order."""
    parts = _HEADING.split((SOURCES / f"{language}.md").read_text(encoding="utf-8"))[1:]
    rules = (
        Rule(number or INTRODUCTION, title, tuple(map(_passage, _blocks(body))))
        for number, title, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    )
    return {rule.number: rule for rule in rules}


def search(book: dict[str, Rule], query: str) -> list[Found]:
    """The rules with every word of the query, whatever its case and accents; titles first."""
    words = _folded(query).split()
    if not words:
        return []
    in_title: list[Found] = []
    in_text: list[Found] = []
    for rule in book.values():
        title, text = _folded(f"{rule.number} {rule.title}"), _folded(rule.text)
        if all(word in title for word in words):
            in_title.append(Found(rule, _snippet(rule.text, 0)))
        elif all(word in title or word in text for word in words):
            first = min(text.find(word) for word in words if word in text)
            in_text.append(Found(rule, _snippet(rule.text, first)))
    return in_title + in_text


def _blocks(body: str) -> list[str]:
    return [block for block in body.strip().split("\n\n") if block]


def _passage(block: str) -> Passage:
    if block.startswith("|"):
        header, _rule, *lines = block.splitlines()
        rows = (tuple(map(_prose, line[1:-1].split("|"))) for line in (header, *lines))
        return Passage("table", tuple(rows))
    if block.startswith("- "):
        return Passage("list", tuple((_prose(item),) for item in block[2:].split("\n- ")))
    return Passage("paragraph", ((_prose(block),),))


def _prose(source: str) -> Prose:
    text = re.sub(r" *\n *", " ", source).strip()
    # A mark stays on the line of the word that it introduces.
    text = text.replace("** ", "**\N{NO-BREAK SPACE}")
    stretches: list[Stretch] = []
    end = 0
    for found in _MARKUP.finditer(text):
        style = found.lastgroup
        assert style
        stretches += (Stretch(text[end : found.start()]), Stretch(found[style], style))
        end = found.end()
    return tuple(each for each in (*stretches, Stretch(text[end:])) if each.text)


def _folded(text: str) -> str:
    """Letter for letter, so that a place in it is the same place in the text."""
    return "".join(unicodedata.normalize("NFKD", letter.lower())[0] for letter in text)


def _snippet(text: str, at: int) -> str:
    start = text.rfind(" ", 0, max(0, at - _SNIPPET_BEFORE)) + 1
    end = text.find(" ", start + _SNIPPET_LENGTH)
    return ("…" if start else "") + (text[start:] if end < 0 else text[start:end] + "…")
