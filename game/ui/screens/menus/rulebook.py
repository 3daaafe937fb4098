"""The rulebook: its contents, a chapter at a time, and a search."""

from collections.abc import Mapping
from functools import partial

from game.text.catalog import language
from game.text.rulebook import INTRODUCTION, RichText, Rule, RuleBlock, RuleMatch, rulebook, search
from game.text.say import _, say
from game.ui.app import App
from game.ui.kit import (
    Button,
    Callback,
    Column,
    Dropdown,
    Flow,
    Panel,
    Row,
    Scroll,
    Span,
    Table,
    TableColumn,
    Text,
    TextField,
    Widget,
    theme,
)
from game.ui.screens.common.page import MenuPage

_MARK_COLOURS = {"T": theme.GOLD, "P": theme.SERIES[5], "R": theme.SERIES[4]}
_CONTENTS_WIDTH, _TEXT_WIDTH = 290, 940
_COLUMNS_THAT_FIT = 5
_FROM_HERE = "rulebook.from-here"


class RulebookScreen(MenuPage):
    def __init__(self, app: App, number: str | None = None) -> None:
        super().__init__(app)
        self.number = number if number in self.book else INTRODUCTION
        self.query = ""
        self.history: list[str] = []

    @property
    def book(self) -> dict[str, Rule]:
        return rulebook(language())

    @property
    def chapter(self) -> str:
        return self.book[self.number].chapter

    def enter(self) -> None:
        self.open(self.number)

    def open(self, number: str) -> None:
        self.number, self.query = number, ""
        self.focus(f"rule.{number}")
        # All that follows is taller than the page, so revealing it puts the rule at the top.
        self.reveal(_FROM_HERE)

    def follow(self, number: str) -> None:
        self.history.append(self.number)
        self.open(number)

    def back(self) -> None:
        if self.query:
            self.open(self.number)
        else:
            super().back()

    def hotkeys(self) -> Mapping[str, Callback]:
        return {
            "ctrl+f": lambda: self.focus("search"),
            "ctrl+pageup": partial(self._turn_chapter, -1),
            "ctrl+pagedown": partial(self._turn_chapter, 1),
        }

    def view(self) -> Widget:
        compact = self.viewport.compact
        field = TextField(
            "search",
            self.query,
            partial(setattr, self, "query"),
            placeholder=_("Search the rules"),
            on_submit=self._open_first_found,
            max_length=60,
            width=170 if compact else 280,
        )
        back_link = bool(self.history) and Button(
            "retrace",
            self.history[-1] if compact else _("Back to {rule}", rule=self.history[-1]),
            lambda: self.open(self.history.pop()),
            icon="arrow_u_left_top",
            hotkey="backspace",
            badge=not compact,
        )
        page = Panel(
            self._results() if self.query.strip() else self._chapter(),
            not compact and _legend(),
            padding=theme.M if compact else 12,
            grow=1,
            max_width=_TEXT_WIDTH,
        )
        if compact:
            tools = (back_link, self._chapter_list(), field)
            return self.page("" if back_link else _("Rules"), page, tools=tools)
        body = Row(self._contents(), page, gap=12, grow=1, justify="center")
        return self.page(_("Rulebook"), body, tools=(back_link, field))

    def _chapters(self) -> list[Rule]:
        return [rule for rule in self.book.values() if rule.number == rule.chapter]

    def _turn_chapter(self, step: int) -> None:
        numbers = [chapter.number for chapter in self._chapters()]
        self.open(numbers[(numbers.index(self.chapter) + step) % len(numbers)])

    def _open_first_found(self, query: str) -> None:
        if found := search(self.book, query):
            self.follow(found[0].rule.number)

    def _chapter_list(self) -> Widget:
        options = {chapter.number: _short_heading(chapter) for chapter in self._chapters()}
        return Dropdown("chapters", options, self.chapter, self.open, width=190)

    def _contents(self) -> Widget:
        entries = [
            Button(
                f"contents.{rule.number}",
                Row(
                    Text(
                        _short_heading(rule),
                        style=theme.STRONG if is_chapter else theme.SMALL,
                        grow=1,
                    ),
                    padding=(0 if is_chapter else 12, 0),
                ),
                partial(self.open, rule.number),
                variant="quiet",
                selected=rule.number == self.number,
                align="start",
                padding=(theme.M, 3),
            )
            for rule in self.book.values()
            if (is_chapter := rule.number == rule.chapter) or rule.chapter == self.chapter
        ]
        listing = Scroll("contents", *entries, gap=0, grow=1)
        return Panel(listing, padding=theme.M, width=_CONTENTS_WIDTH)

    def _chapter(self) -> Widget:
        rules = [rule for rule in self.book.values() if rule.chapter == self.chapter]
        here = rules.index(self.book[self.number])
        shown = [self._rule(rule) for rule in rules]
        numbers = [chapter.number for chapter in self._chapters()]
        next_chapter = [
            Button(
                "onward",
                _short_heading(self.book[number]),
                partial(self.open, number),
                icon="arrow_right",
            )
            for number in numbers[numbers.index(self.chapter) + 1 :][:1]
        ]
        rest = Column(
            *shown[here:],
            self.viewport.compact and _legend(),
            Row(*next_chapter, justify="end"),
            gap=theme.S,
            id=_FROM_HERE,
        )
        return Scroll(f"chapter.{self.chapter}", *shown[:here], rest, gap=theme.S, grow=1)

    def _rule(self, rule: Rule) -> Widget:
        is_chapter = rule.number == rule.chapter
        large = is_chapter and not self.viewport.compact
        title = Text(_heading(rule), style=theme.TITLE if large else theme.HEADING, grow=1)
        # As a button, each heading is a stop for the keyboard on its way down the page.
        heading = Button(
            f"rule.{rule.number}",
            Row(title),
            partial(self.open, rule.number),
            variant="quiet",
            align="start",
            padding=(theme.S, 0),
        )
        text = Column(*map(self._block, rule.blocks), padding=(theme.S, 0))
        marked = rule.number == self.number and not is_chapter
        return Panel(
            heading,
            text,
            gap=theme.S,
            padding=theme.M,
            fill=theme.mix(theme.PANEL, theme.GOLD_SHADE, 0.35) if marked else None,
            border=theme.GOLD_SHADE if marked else None,
        )

    def _block(self, block: RuleBlock) -> Widget:
        if block.kind == "paragraph":
            return self._text(block.rows[0][0])
        if block.kind == "list":
            items = (Row(Text("•"), self._text(cell, 1), align="start") for (cell,) in block.rows)
            return Column(*items, gap=theme.S)
        titles = ["".join(each.text for each in cell) for cell in block.rows[0]]
        if self.viewport.compact and len(titles) > _COLUMNS_THAT_FIT:
            return Column(*(self._row_as_sentence(titles, row) for row in block.rows[1:]))
        rows = ([self._text(cell, style=theme.SMALL) for cell in row] for row in block.rows[1:])
        return Table(list(map(TableColumn, titles)), rows, striped=True)

    def _row_as_sentence(self, titles: list[str], row: tuple[RichText, ...]) -> Widget:
        """A row of a table that is too wide, as a sentence."""
        name, *cells = ("".join(each.text for each in cell) for cell in row)
        facts = (f"{title} {cell}" for title, cell in zip(titles[1:], cells, strict=True) if cell)
        return Text(Span(name, bold=True), f": {'; '.join(facts)}", style=theme.SMALL)

    def _text(self, prose: RichText, grow: float = 0, style: theme.Style = theme.BODY) -> Widget:
        # What follows a rule in italics is small print: its fine points, keys and refusals.
        small_print = bool(prose) and prose[0].style == "italic"
        spans = [self._span(each.text, each.style) for each in prose]
        return Text(*spans, style=theme.CAPTION if small_print else style, grow=grow)

    def _span(self, text: str, style: str) -> Span:
        match style:
            case "mark":
                return _mark(text)
            case "link":
                title = self.book[text].title
                return Span(f"§{text}", link=partial(self.follow, text), tooltip=title)
            case "code":
                return Span(text, theme.MUTED, italic=True)
        return Span(text, italic=style == "italic")

    def _results(self) -> Widget:
        found = search(self.book, self.query)
        count = _("{n:rule matches|rules match}", n=len(found))
        summary = Text(count if found else _("No rule has those words"), style=theme.CAPTION)
        return Scroll(
            f"found.{self.query}", summary, *map(self._result, found), gap=theme.S, grow=1
        )

    def _result(self, found: RuleMatch) -> Widget:
        card = Column(
            Text(_heading(found.rule), style=theme.STRONG, color=theme.GOLD),
            bool(found.snippet) and Text(found.snippet, style=theme.SMALL),
            gap=theme.XS,
            grow=1,
        )
        number = found.rule.number
        return Button(f"result.{number}", Row(card), partial(self.follow, number))


def _heading(rule: Rule) -> str:
    return rule.title if rule.number == INTRODUCTION else f"{rule.number}  {rule.title}"


def _short_heading(rule: Rule) -> str:
    """Without the Italian name that follows an English one."""
    return _heading(rule).partition(" (")[0]


def _mark(origin: str, text: str = "") -> Span:
    return Span(text, _MARK_COLOURS[origin], icon=f"alpha_{origin.lower()}_box")


def _legend() -> Widget:
    marks = (_mark(origin, say(f"origin.{origin}")) for origin in _MARK_COLOURS)
    return Flow(*(Text(mark, style=theme.SMALL) for mark in marks), gap=theme.L, padding=(12, 0))
