"""The rulebook, read from the Markdown in `assets/rulebook/`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import cycle, groupby
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from game.resources import ASSETS

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

SOURCES = ASSETS / "rulebook"
INTRODUCTION = "0"

_HEADING = re.compile(r"(?:([\d.]*\d)\.? )?(.*)")
_REFERENCE = re.compile(r"§(\d+(?:\.\d+)?)")
_STYLES = {"strong": "mark", "em": "italic", "code_inline": "code"}
_SNIPPET_BEFORE, _SNIPPET_LENGTH = 40, 170


class TextSpan(Struct, frozen=True):
    """`style` is `plain`, `italic`, `code`, `mark` (T, P or R) or `link` (a rule's number)."""

    text: str
    style: str = "plain"


RichText = tuple[TextSpan, ...]


class RuleBlock(Struct, frozen=True):
    """A paragraph is one row of one cell, a list has one cell to a row, a table a header row."""

    kind: Literal["paragraph", "list", "table"]
    rows: tuple[tuple[RichText, ...], ...]


class Rule(Struct, frozen=True):
    """A numbered rule, or the heading of a chapter with the text that opens it."""

    number: str
    title: str
    blocks: tuple[RuleBlock, ...]

    @property
    def chapter(self) -> str:
        return self.number.partition(".")[0]

    @property
    def spans(self) -> list[TextSpan]:
        return [each for cell in self._cells() for each in cell]

    @property
    def text(self) -> str:
        """With no markup and no marks."""
        cells = ("".join(s.text for s in cell if s.style != "mark") for cell in self._cells())
        return " ".join(" ".join(cells).split())

    def _cells(self) -> Iterator[RichText]:
        return (cell for block in self.blocks for row in block.rows for cell in row)


class RuleMatch(Struct, frozen=True):
    rule: Rule
    snippet: str


@cache
def rulebook(language: str) -> dict[str, Rule]:
    """Every chapter and rule by its number, in order."""
    # Imported here, for start-up.
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    source = (SOURCES / f"{language}.md").read_text(encoding="utf-8")
    sections: list[tuple[str, list[RuleBlock]]] = []
    for node in SyntaxTreeNode(MarkdownIt().enable("table").parse(source)).children:
        if node.type == "heading":
            sections.append((node.children[0].content, []))
        else:
            sections[-1][1].append(_block(node))
    book = {}
    for heading, blocks in sections:
        number, title = _HEADING.findall(heading)[0]
        book[number or INTRODUCTION] = Rule(number or INTRODUCTION, title, tuple(blocks))
    return book


def search(book: dict[str, Rule], query: str) -> list[RuleMatch]:
    """The rules with every word of the query, whatever its case and accents; titles first."""
    words = _folded(query).split()
    if not words:
        return []
    in_title: list[RuleMatch] = []
    in_text: list[RuleMatch] = []
    for rule in book.values():
        title, text = _folded(f"{rule.number} {rule.title}"), _folded(rule.text)
        if all(word in title for word in words):
            in_title.append(RuleMatch(rule, _snippet(rule.text, 0)))
        elif all(word in title or word in text for word in words):
            first = min(text.find(word) for word in words if word in text)
            in_text.append(RuleMatch(rule, _snippet(rule.text, first)))
    return in_title + in_text


def _block(node: "SyntaxTreeNode") -> RuleBlock:
    match node.type:
        case "table":
            rows = (row for part in node.children for row in part.children)
            return RuleBlock("table", tuple(tuple(map(_rich_text, row.children)) for row in rows))
        case "bullet_list":
            return RuleBlock(
                "list", tuple((_rich_text(item.children[0]),) for item in node.children)
            )
    return RuleBlock("paragraph", ((_rich_text(node),),))


def _rich_text(paragraph: "SyntaxTreeNode") -> RichText:
    """Of a paragraph or a table's cell."""
    spans: list[TextSpan] = []
    for style, nodes in groupby(paragraph.children[0].children, _style):
        text = "".join(map(_plain_text, nodes))
        if style != "plain":
            spans.append(TextSpan(text, style))
            continue
        # A mark stays on the line of the word that it introduces.
        if spans and spans[-1].style == "mark" and text.startswith(" "):
            text = "\N{NO-BREAK SPACE}" + text[1:]
        spans += map(TextSpan, _REFERENCE.split(text), cycle(("plain", "link")))
    return tuple(span for span in spans if span.text)


def _style(node: "SyntaxTreeNode") -> str:
    return _STYLES.get(node.type, "plain")


def _plain_text(node: "SyntaxTreeNode") -> str:
    if node.children:
        return "".join(map(_plain_text, node.children))
    return " " if node.type == "softbreak" else node.content


def _folded(text: str) -> str:
    """Letter for letter, so that a place in it is the same place in the text."""
    return "".join(unicodedata.normalize("NFKD", letter.lower())[0] for letter in text)


def _snippet(text: str, at: int) -> str:
    start = text.rfind(" ", 0, max(0, at - _SNIPPET_BEFORE)) + 1
    end = text.find(" ", start + _SNIPPET_LENGTH)
    return ("…" if start else "") + (text[start:] if end < 0 else text[start:end] + "…")
