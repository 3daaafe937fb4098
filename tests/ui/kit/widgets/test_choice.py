import pytest

from game.ui import kit
from game.ui.kit import Column


@pytest.mark.parametrize("control", [kit.RadioGroup, kit.Dropdown, kit.Tabs])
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
