import pygame

from game.ui.kit import Button, Column, Row


def buttons(screen):
    return Column(
        Row(*(Button(id, id, screen.record(id), hotkey=id) for id in "ab")),
        Row(
            Button("c", "c", screen.record("c"), hotkey="c", disabled="Too far"),
            Button("d", "d", screen.record("d"), on_hover=screen.calls.append),
        ),
    )


def test_a_button_answers_mouse_hotkey_and_focus(show):
    driver, screen = show(buttons)
    driver.click("a")
    driver.key("b", "tab", "shift+tab", "enter", "right", "space")
    assert screen.calls == ["a", "b", "a", "b"]


def test_sliding_off_a_button_does_not_press_it(show):
    driver, screen = show(buttons)
    driver.drag("a", "b")
    assert screen.calls == []


def test_a_disabled_button_says_why(show):
    driver, screen = show(buttons)
    driver.key("c")
    assert driver.sees("Too far")
    driver.wait(5000)
    assert not driver.sees("Too far")
    driver.key("tab", "down", "enter")
    assert (driver.focus, driver.tooltip(), screen.calls) == ("c", "Too far", [])


def test_hover_is_reported_for_mouse_and_keyboard(show):
    driver, screen = show(buttons)
    driver.hover("d")
    driver.hover("a")
    driver.tab_to("d")
    assert screen.calls == [True, False, True]


def test_a_held_hotkey_acts_once(show):
    driver, screen = show(buttons)
    for _ in range(3):
        driver.send(pygame.KEYDOWN, key=pygame.K_a, mod=0, unicode="a")
    assert screen.calls == ["a"]
