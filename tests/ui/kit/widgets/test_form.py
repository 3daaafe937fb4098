from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.text.catalog import set_language
from game.ui import kit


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
    set_language("it")
    driver, screen = show(form, rules=Rules(Trip(-2)))
    driver.fill("f.trip.penalty", "1")
    assert driver.sees("Deve essere tra −10 e 0") and driver.sees("Predefinito: −4")
    driver.click("f.trip.penalty.reset")
    assert screen.rules == Rules() and not driver.sees("Deve")
