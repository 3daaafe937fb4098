import pytest

from game.ui import kit
from game.ui.kit import Button, Column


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
    driver, screen = show(lambda s: Column(kit.NumberField("n", s.n, -5, 10, s.set("n"))), n=2)
    driver.fill("n", typed)
    assert screen.n == value and driver.sees(said)


def test_a_number_steps_to_its_end_and_counts_on_leaving(show):
    driver, screen = show(lambda s: Column(kit.NumberField("n", s.n, 0, 4, s.set("n"))), n=2)
    driver.double_click("n.more")
    driver.click("n.more")
    assert screen.n == 4
    driver.key("tab", "left")
    assert screen.n == 3
    driver.type("1")
    driver.click((600, 600))
    assert screen.n == 1
