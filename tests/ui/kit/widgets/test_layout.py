import random

import pygame
import pytest

from game.ui import kit
from game.ui.kit import Anchored, Button, Column, Flow, Panel, Row, Scroll, Span, Text

ODD_NAMES = ["a\0b\x1b[31m", "W" * 3000, "李小龙 Жук 😀 \ud800", "\u200b", "", "{0} <b>%s", "\n\n"]


def everything(screen, name="Ada"):
    bars = [kit.ChartBar(name, 0.5, "50%", interval=(0.4, 0.6)), kit.ChartBar("Bo", 0, "0%")]
    options = {1: name, 2: "Bo"}
    return Row(
        kit.Stack(kit.Canvas("board", lambda *_: None), Anchored(Text(name, lines=2)), grow=1),
        Panel(
            kit.Tabs("tabs", {1: "Forecast", 2: "Rules"}, 1, print),
            Scroll(
                "side",
                Text(name, " and ", Span(name, icon="sword", bold=True, link=print)),
                Row(kit.Icon("shield"), Text(name, lines=1), Button("go", "Go", hotkey="g")),
                kit.Table([kit.TableColumn("Who"), kit.TableColumn("Hit")], [[name, "57%"], ["x"]]),
                kit.RadioGroup("choice", options, 1, print),
                kit.Dropdown("list", options, 1, print),
                kit.TextField("name", name, print),
                Flow(kit.NumberField("n", 3, 0, 9, print), kit.Toggle("t", name, True, print)),
                kit.Picture(pygame.Surface, (800, 100)),
                kit.BarChart(bars),
                kit.Histogram(bars),
                kit.LineChart([kit.Series(name, [(1, 3), (2, -4)])], marks=[(2, "Crash")]),
                kit.LineChart([]),
                grow=1,
            ),
            width=380,
        ),
    )


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize("text_scale", [1, 1.5, 2])
def test_every_widget_fits_at_every_size(show, size, text_scale):
    driver, screen = show(everything, size, text_scale)
    assert driver.misfits() == []
    assert screen.viewport.width >= 640 and screen.viewport.height >= 360


@pytest.mark.parametrize("name", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_any_name_is_drawn_and_fits(show, name):
    driver, _ = show(lambda screen: everything(screen, name))
    driver.wheel("side", -1000)
    assert driver.misfits() == []


@pytest.mark.parametrize(
    ("view", "fault"),
    [
        (lambda: Column(*(Text("line") for _ in range(60))), "overflows"),
        (lambda: Row(*(Button(f"b{n}", "Attack") for n in range(40))), "overflows"),
        (lambda: Column(Text("many words " * 9, width=90, height=20)), "needs"),
        (lambda: Column(Text("Spintonare", width=30)), "breaks the word"),
        (lambda: Column(Button("a", "A"), Button("a", "B")), "shares its id"),
        (lambda: Column(Text("one"), Text("two"), gap=-9), "overlaps"),
    ],
)
def test_misfits_are_found(show, view, fault):
    driver, _ = show(lambda _: view())
    assert any(fault in found for found in driver.misfits())


def test_growing_children_split_what_is_left(show):
    panels = (("a", {"width": 80}), ("b", {"grow": 1}), ("c", {"grow": 3}))
    driver, _ = show(lambda _: Row(*(Panel(id=id, **box) for id, box in panels), gap=0))
    assert [driver.widget(id).rect.w for id in "abc"] == [80, 300, 900]


def random_tree(rng, depth):
    words = " ".join(rng.choices(["a", "die", "shove", "Crash"], k=rng.choice([1, 2, 6, 30])))
    box = rng.choice([{}, {}, {"grow": 1}, {"grow": 2}])
    if not depth:
        leaves = [
            Text(words, **box),
            Text(words, lines=1, **box),
            Button(f"b{rng.random()}", words, icon="sword", **box),
            kit.Icon("shield"),
            kit.Spacer(),
        ]
        return rng.choice(leaves)
    one, other = (random_tree(rng, rng.randrange(depth)) for _ in range(2))
    groups = [
        *(kind(one, other, **box) for kind in (Row, Row, Column, Flow, Panel)),
        Column(one, other, align="center", **box),
        kit.CardGrid(one, other, cell_width=420, **box),
        kit.Table([kit.TableColumn(grow=1), kit.TableColumn()], [[one, other]], **box),
    ]
    return rng.choice(groups)


def test_whatever_is_nested_gets_the_room_that_it_measured(show):
    def view(screen):
        return Anchored(Scroll("all", random_tree(random.Random(screen.seed), 3)))

    driver, screen = show(view, seed=0)
    for screen.seed in range(150):
        screen.refresh()
        assert driver.misfits() == [], screen.seed
