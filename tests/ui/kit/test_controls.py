from enum import StrEnum
from typing import Annotated, Literal

import pygame
import pytest
from msgspec import Meta, Struct

from game.text.catalog import speak
from game.ui import kit
from game.ui.kit import Button, Column, Row, Scroll, Span, Text
from game.ui.kit.keys import key_name


def buttons(screen):
    return Column(
        Row(*(Button(id, id, screen.note(id), hotkey=id) for id in "ab")),
        Row(
            Button("c", "c", screen.note("c"), hotkey="c", disabled="Too far"),
            Button("d", "d", screen.note("d"), on_point=screen.heard.append),
        ),
    )


def test_a_button_answers_mouse_hotkey_and_focus(show):
    driver, screen = show(buttons)
    driver.click("a")
    driver.key("b", "tab", "shift+tab", "enter", "right", "space")
    assert screen.heard == ["a", "b", "a", "b"]


def test_sliding_off_a_button_does_not_press_it(show):
    driver, screen = show(buttons)
    driver.drag("a", "b")
    assert screen.heard == []


def test_a_disabled_button_says_why(show):
    driver, screen = show(buttons)
    driver.key("c")
    assert driver.sees("Too far")
    driver.wait(5000)
    assert not driver.sees("Too far")
    driver.key("tab", "down", "enter")
    assert (driver.focus, driver.tooltip(), screen.heard) == ("c", "Too far", [])


def test_pointing_is_heard_from_mouse_and_keyboard(show):
    driver, screen = show(buttons)
    driver.hover("d")
    driver.hover("a")
    driver.tab_to("d")
    assert screen.heard == [True, False, True]


def test_a_held_hotkey_acts_once(show):
    driver, screen = show(buttons)
    for _ in range(3):
        driver.send(pygame.KEYDOWN, key=pygame.K_a, mod=0, unicode="a")
    assert screen.heard == ["a"]


@pytest.mark.parametrize(
    ("code", "modifiers", "typed", "name"),
    [
        (ord("'"), pygame.KMOD_LSHIFT, "?", "?"),
        (ord("ò"), pygame.KMOD_LCTRL | pygame.KMOD_RALT, "@", "@"),
        (pygame.K_KP_1, pygame.KMOD_NUM, "1", "1"),
        (pygame.K_a, pygame.KMOD_CAPS, "A", "a"),
        (pygame.K_z, pygame.KMOD_LGUI, "z", "ctrl+z"),
    ],
)
def test_keys_are_named_alike_on_any_keyboard(code, modifiers, typed, name):
    assert key_name(code, modifiers, typed) == name


def test_focus_scrolls_into_view(show):
    driver, _ = show(lambda _: Scroll("list", *(Button(f"b{n}", "Go") for n in range(99))))
    driver.key("shift+tab", "up")
    widget = driver.widget("b97")
    assert driver.focus == "b97" and widget.clip.contains(widget.rect)


def test_a_tooltip_can_be_entered_or_followed_with_f1(show):
    def view(screen):
        tip = Text("See ", Span("Crash", link=screen.note("rule")))
        return Column(Row(Button("a", "Attack", tooltip=tip)))

    driver, screen = show(view)
    assert "See Crash" in driver.tooltip("a")
    driver.hover((5, driver.widget("a").rect.bottom + 1))
    driver.click("link:Crash")
    driver.key("tab", "f1")
    assert screen.heard == ["rule", "rule"]


def field(screen):
    def check(text):
        return None if text else "Needs a name"

    name = kit.TextField("name", screen.name, screen.set("name"), check=check)
    return Column(name, Button("n", "Name", lambda: screen.focus("name"), hotkey="n"))


def test_typing_takes_accents_and_fires_no_hotkey(show):
    driver, screen = show(field, name="Bo")
    driver.key("n")
    assert (driver.focus, screen.name) == ("name", "Bo")
    driver.type("Anna Niccolò")
    driver.key("ctrl+shift+left", "ctrl+x", "home", "ctrl+v", "space", "end", "backspace")
    assert screen.name == "Niccolò Anna"


def test_a_refused_text_is_not_passed_on(show):
    driver, screen = show(field, name="Bo")
    driver.fill("name", "")
    assert screen.name == "Bo" and driver.sees("Needs a name")


@pytest.mark.parametrize(
    ("typed", "value", "said"),
    [("−3", -3, "−3"), ("99", 2, "Must be from −5 to 10"), ("x", 2, "Type a whole number")],
)
def test_a_number_is_checked_where_it_is_typed(show, typed, value, said):
    driver, screen = show(lambda s: Column(kit.Number("n", s.n, -5, 10, s.set("n"))), n=2)
    driver.fill("n", typed)
    assert screen.n == value and driver.sees(said)


def test_a_number_steps_to_its_end_and_counts_on_leaving(show):
    driver, screen = show(lambda s: Column(kit.Number("n", s.n, 0, 4, s.set("n"))), n=2)
    driver.double_click("n.more")
    driver.click("n.more")
    assert screen.n == 4
    driver.key("tab", "left")
    assert screen.n == 3
    driver.type("1")
    driver.click((600, 600))
    assert screen.n == 1


@pytest.mark.parametrize("control", [kit.Choice, kit.Dropdown, kit.Tabs])
def test_an_option_is_picked_by_mouse(show, control):
    driver, screen = show(lambda s: Column(control("c", {1: "A", 2: "B"}, s.c, s.set("c"))), c=1)
    driver.choose("c", 2)
    assert screen.c == 2 and driver.screen is screen


def test_a_dropdown_works_by_keyboard_and_closes_on_a_click_outside(show):
    options = {n: str(n) for n in range(50)}
    driver, screen = show(lambda s: Column(kit.Dropdown("c", options, s.c, s.set("c"))), c=40)
    driver.key("tab", "enter", "down", "enter", "enter")
    assert screen.c == 41 and driver.misfits() == []
    driver.click((900, 700))
    assert driver.screen is screen


def test_a_slider_drags_and_steps(show):
    driver, screen = show(lambda s: Column(kit.Slider("s", s.v, 0, 100, s.set("v"), step=5)), v=0)
    driver.drag("s", (5000, 0))
    driver.key("left")
    assert screen.v == 95


def test_a_canvas_hears_the_pointer_and_keeps_the_keys(show):
    def view(screen):
        board = kit.Canvas(
            "board",
            lambda *_: None,
            on_pointer=lambda event: screen.heard.append(event.kind),
            on_key=lambda key: screen.heard.append(key) or True,
            grow=1,
        )
        return Column(board, Button("b", "Shove"))

    driver, screen = show(view)
    driver.click("board")
    driver.drag("board", (9, 9))
    driver.click("b")
    driver.key("left")
    assert " ".join(screen.heard) == (
        "move press release click move press drag drag drag drag release leave left"
    )


class Side(StrEnum):
    RED = "red"
    BLUE = "blue"


class Trip(Struct, frozen=True):
    penalty: Annotated[int, Meta(ge=-10, lt=1, description="dice")] = -4
    share: Annotated[float, Meta(ge=0, le=1)] = 0.5


class Rules(Struct, frozen=True):
    trip: Trip = Trip()
    falls: bool = True
    ties: Literal["attacker", "defender"] = "defender"
    first: Side = Side.RED
    name: str = "Mine"


def form(screen):
    labels = {p: p for p in ("trip.penalty", "trip.share", "falls", "ties", "first", "name")}
    return kit.Form("f", screen.rules, screen.set("rules"), labels, default=Rules())


def test_a_form_edits_each_kind_of_field(show):
    driver, screen = show(form, rules=Rules())
    driver.fill("f.trip.penalty", "-2")
    driver.fill("f.trip.share", "0,25")
    driver.click("f.falls")
    driver.choose("f.ties", "attacker")
    driver.choose("f.first", "blue")
    driver.fill("f.name", "Ours")
    assert screen.rules == Rules(Trip(-2, 0.25), False, "attacker", Side.BLUE, "Ours")
    assert driver.misfits() == []


def test_a_form_keeps_to_the_range_and_resets(show):
    speak("it")
    driver, screen = show(form, rules=Rules(Trip(-2)))
    driver.fill("f.trip.penalty", "1")
    assert driver.sees("Deve essere tra −10 e 0") and driver.sees("Predefinito: −4")
    driver.click("f.trip.penalty.reset")
    assert screen.rules == Rules() and not driver.sees("Deve")
