import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from game.text.chat import escaped

CUT = "\N{ZERO WIDTH SPACE}"
MARKS = [
    "*",
    "**",
    "_",
    "~~",
    "`",
    "```",
    "# ",
    "> ",
    "- ",
    "+ ",
    "1. ",
    "2) ",
    "    ",
    "\\",
    "---",
]
MARKS += ["[a](b)", "![a](b)", "<b>", "<http://a.b>", "&amp;", "&#42;", "a", " ", "=", "|"]


@given(st.lists(st.sampled_from(MARKS), min_size=1, max_size=6).map("".join))
def test_markdown_shows_a_name_as_it_was_typed(name):
    line = f"{name} attacks {name}."
    opening, inline, _closing = MarkdownIt().enable("strikethrough").parse(escaped(line))
    assert opening.type == "paragraph_open"
    shown = [(each.type, each.content.replace(CUT, "")) for each in inline.children]
    assert shown == [("text", line.strip())]


@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        ("@everyone", "@everyone"),
        ("x@here", "@here"),
        ("<@123>", "@123"),
        ("<#123>", r"(?<!\\)<"),
        ("#general", "#general"),
        ("||a||", r"\|\|"),
        (":skull:", r"(?<!\\):skull:"),
        ("https://a.example/b", "://"),
        ("discord.gg/a", r"\.gg"),
        ("A.COM", r"\.COM"),
        ("/roll", "/roll"),
        ("[b]a[/b]", r"\[b\]"),
        ("a\nb\u2028c\rd\x85", r"[\n\u2028\r\x85]"),
        ("a\u202eb\u2066\x1b", r"[\u202e\u2066\x1b]"),
    ],
)
def test_a_chat_finds_nothing_to_act_on(name, read_as):
    line = f"Ada attacks {name} again."
    assert re.search(read_as, line)
    assert not re.search(read_as, escaped(line))


@pytest.mark.parametrize(
    "name",
    ["D'Artagnan", "Jean-Luc", "Dr. No", "St.John", "J.R.R.", "Goblin #2", "Tom & Jerry", "Niccolò",
     "Ada (ferita)", "3 Eyes", "שרה", "李小龙", "Ada/Bo", "Who?!"],
)  # fmt: skip
def test_an_ordinary_name_is_unchanged(name):
    line = f"{name} shoves {name}: 7 against 5 (9 8 / 7 1), hit. Initiative: {name} 3 → −1."
    assert escaped(line) == line
