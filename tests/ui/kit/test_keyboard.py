import pytest

from game.ui.kit import Button, Column, Scroll, TextField


def test_focus_scrolls_into_view(show):
    driver, _ = show(lambda _: Scroll("list", *(Button(f"b{n}", "Go") for n in range(99))))
    driver.key("shift+tab", "up")
    widget = driver.widget("b97")
    assert driver.focus == "b97" and widget.clip.contains(widget.rect)


@pytest.mark.parametrize(
    ("pressed", "hotkey"),
    [
        ("alt+2", "f2"),
        ("alt+0", "f10"),
        ("alt+enter", "f11"),
        ("cmd+backspace", "delete"),
        ("cmd+up", "home"),
        ("alt+down", "pagedown"),
        ("cmd+shift+z", "ctrl+y"),
        ("ctrl+shift+z", "ctrl+y"),
    ],
)
def test_a_key_that_a_laptop_lacks_has_a_stand_in(show, pressed, hotkey):
    driver, screen = show(lambda s: Button("b", "Go", s.record("went"), hotkey=hotkey))
    driver.key(pressed, hotkey)
    assert screen.calls == ["went"] * 2


def field_and_button(screen):
    field = TextField("name", screen.name, screen.set("name"))
    return Column(field, Button("b", "Go", screen.record("went"), hotkey="f2"))


def test_a_stand_in_types_nothing_and_ctrl_backspace_still_takes_a_word(show):
    driver, screen = show(field_and_button, name="Ser Bo")
    driver.click("name")
    driver.key("end", "alt+2", "ctrl+backspace")
    assert (screen.name, screen.calls) == ("Ser ", ["went"])


def test_text_is_edited_in_a_macs_way(show, mac):
    driver, screen = show(field_and_button, name="Ser Bo Rossi")
    driver.click("name")
    driver.key("cmd+right", "alt+backspace", "alt+left", "alt+2", "cmd+shift+left", "backspace")
    assert (screen.name, screen.calls) == ("Bo ", [])
