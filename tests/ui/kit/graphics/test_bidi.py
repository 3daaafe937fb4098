import random

import pygame
import pytest
from bidi import get_display

from game.ui.kit import Column, TextField, render_text, theme
from game.ui.kit.graphics import fonts
from game.ui.kit.graphics.bidi import directional_runs
from game.ui.kit.graphics.caret import caret_x
from game.ui.kit.graphics.text_layout import wrap_text

# Capitals stand for Hebrew letters, so that no editor rearranges what is expected.
TO_HEBREW = {ord("A") + n: 0x5D0 + n for n in range(26)}
FROM_HEBREW = {letter: capital for capital, letter in TO_HEBREW.items()}
SEEN, LAM, MEEM, YEH = "\u0633", "\u0644", "\u0645", "\u064a"


def seen(*runs, limit=10_000, lines=None):
    """The characters of each line from left to right."""
    block = wrap_text(
        tuple((run.translate(TO_HEBREW), "regular") for run in runs), 16, limit, lines
    )
    return [
        "".join(f.text[:: -1 if f.right_to_left else 1] for f in line).translate(FROM_HEBREW)
        for line in block.lines
    ]


def ink(text, face="regular"):
    return pygame.mask.from_surface(render_text(text, face, 32, theme.TEXT), 60)


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (["ABC DE"], "ED CBA"),
        (["ABC 12"], "12 CBA"),
        (["ABC hits DE FG."], "CBA hits GF ED."),
        (["hits ABC: 3 wounds"], "hits CBA: 3 wounds"),
        (["by ABC, DE (red)"], "by CBA, ED (red)"),
        (["ABC → DE · 12"], "CBA → ED · 12"),
        (["then ", "AB ", "CD", " falls"], "then DC BA falls"),
    ],
)
def test_a_name_reads_from_the_right_and_the_sentence_from_the_left(runs, expected):
    assert seen(*runs) == [expected]


def test_lines_are_broken_in_the_order_of_reading():
    assert seen("so AAA BBB CCC DDD end", limit=90) == ["so BBB AAA", "DDD CCC end"]
    (line,) = seen("AB CD EF GH IJ KL", limit=60, lines=1)
    assert line.startswith("…") and line.endswith("DC BA")


@pytest.mark.parametrize("base", "LR")
def test_the_order_is_the_librarys_own(base):
    rng = random.Random(1)
    for _ in range(200):
        text = "".join(rng.choices(f"ab\u05d0\u05d1{SEEN}{LAM}12\u0661 -.%è李", k=12))
        runs = directional_runs(text, base == "R")
        ours = "".join(text[a:b][:: -1 if backwards else 1] for a, b, backwards in runs)
        assert ours == get_display(text, base_dir=base)


def test_a_label_has_its_first_letter_on_the_right():
    tall, small = "\N{HEBREW LETTER LAMED}", "\N{HEBREW LETTER YOD}"
    for text in (tall + small, f"a {tall}{small}"):
        *_, left, right = sorted(ink(text).get_bounding_rects(), key=lambda rect: rect.x)
        assert right.h > 2 * left.h


@pytest.mark.parametrize("face", ["regular", "bold", "italic"])
def test_arabic_letters_join_and_keep_their_dots(face):
    assert len(ink(SEEN + LAM + MEEM, face).connected_components()) == 1
    assert len(ink(f"{SEEN}\u200c{LAM}", face).connected_components()) == 2
    assert len(ink(LAM + YEH, face).connected_components()) > 1


def test_both_scripts_have_fonts_of_our_own():
    files = {fonts._source(letter, "regular")[0] for letter in ("\u05d0", SEEN)}
    assert files == {fonts._HEBREW, fonts._ARABIC}


def test_the_cursor_goes_leftwards_through_a_name():
    text = f"ab {SEEN}{LAM}{MEEM} c"
    x = [caret_x(text, "regular", 16, index) for index in range(len(text) + 1)]
    assert x[0] < x[3] == x[6] < x[5] < x[4] < x[7] < x[8] == fonts.text_width(text, "regular", 16)


def test_a_field_is_edited_where_it_is_seen(show):
    name = "ABC".translate(TO_HEBREW)
    driver, screen = show(lambda s: Column(TextField("f", s.name, s.set("name"))), name=name)
    box = driver.widget("f").rect
    driver.click((box.right - 5, box.centery))
    driver.key("left", "backspace")
    assert screen.name.translate(FROM_HEBREW) == "BC"
