"""The form of a technique: a row for each key that applies, over whatever is wrong with it."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.model.techniques import Condition, OpposedRoll, PassiveTrigger
from game.model.traits import ABILITIES, ATTRIBUTES
from game.play.lab.technique_form import OPPOSED, applying_keys
from game.text import names
from game.text.say import _, in_context, say
from game.ui.kit import Child, Column, Dropdown, Flow, NumberField, Text, Toggle, Widget, theme
from game.ui.screens.common.form_rows import heading, labelled_row
from game.ui.screens.lab.invent.controls import (
    MOST,
    MOST_METRES,
    MOST_TURNS,
    choice_row,
    explained,
    looks_rows,
    modifier_rows,
    optional_row,
)
from game.ui.screens.lab.invent.draft import TechniqueDraft
from game.ui.screens.lab.invent.effects_form import effect_rows, status_rows

_MOST_TRAITS = 4


def form_rows(draft: TechniqueDraft, with_looks: bool) -> Iterator[Child]:
    """`with_looks` adds the icons and the author's own words."""
    shown, found = applying_keys(draft.typed), draft.contradictions
    for title, rows in _Form(draft).sections():
        keys = [key for key in rows if key in shown]
        yield heading(title) if title and keys else None
        for key in keys:
            wrong = (each for each in found if each.key == key and each.effect is None)
            yield explained(f"form.{key}", rows[key], wrong)
    if with_looks:
        yield heading(_("Words and icon"))
        yield from looks_rows("form", draft.typed, draft.set)
    for status in draft.repertoire.statuses.values():
        yield from status_rows(draft, status, with_looks)


class _Form:
    def __init__(self, draft: TechniqueDraft) -> None:
        self.draft, self.technique = draft, draft.typed

    def sections(self) -> Iterator[tuple[str, dict[str, Child]]]:
        costs = {each: names.cost_name(each) for each in ("main", "extra", "free")}
        yield "", {"action": self._choice("action", _("Action"), costs | {"passive": _("Passive")})}
        effects: dict[str, Child] = {"effects": Column(*effect_rows(self.draft), gap=theme.S)}
        if self.technique.is_passive:
            yield from self._passive(effects)
            return
        yield _("Aim"), self._aim()
        yield _("Effects"), effects
        yield in_context("noun", "Roll"), self._roll()
        yield (
            _("Price"),
            {
                "cost": self._number(
                    "cost",
                    _("Cost in Initiative"),
                    0,
                    MOST,
                    _("Paid before any roll, keeping at least 1"),
                ),
                "cooldown": self._number(
                    "cooldown",
                    _("Turns of rest"),
                    0,
                    MOST_TURNS,
                    _("How many of the user's following turns it cannot be used in"),
                ),
                "uses": self._optional(
                    "uses", _("Uses in a battle"), 1, MOST_TURNS, _("Otherwise there is no limit")
                ),
            },
        )

    def _passive(self, effects: dict[str, Child]) -> Iterator[tuple[str, dict[str, Child]]]:
        conditions = {each: say(f"form.when.{each}") for each in get_args(Condition)}
        triggers = {
            each: say(f"form.trigger.{each or 'none'}")
            for each in (None, *get_args(PassiveTrigger))
        }
        yield (
            "",
            {
                "when": self._choice("when", _("When"), conditions),
                "trigger": self._choice("trigger", _("Trigger"), triggers),
            },
        )
        yield _("Effects"), effects
        change = partial(self.draft.set, "modifiers")
        yield (
            _("Modifiers"),
            {
                "modifiers": modifier_rows("form.modifiers", self.technique.modifiers, change),
                "aura": self._optional(
                    "aura",
                    _("Aura in metres"),
                    4,
                    MOST_METRES,
                    _("The modifiers go to the other allies within it instead"),
                ),
            },
        )

    def _aim(self) -> dict[str, Child]:
        targets = {each: say(f"form.target.{each}") for each in ("enemy", "ally", "self", "square")}
        affects = {each: say(f"form.affects.{each}") for each in ("enemies", "allies", "all")}
        return {
            "target": self._choice("target", _("Target"), targets),
            "range": self._optional(
                "range",
                _("Range in metres"),
                6,
                MOST_METRES,
                _("Otherwise the weapon's reach for an enemy, and Melee reach for the rest"),
            ),
            "area": self._optional(
                "area",
                _("Area in metres"),
                3,
                MOST_METRES,
                _("It affects those within that distance of the target, but never the user"),
            ),
            "affects": self._choice("affects", _("It affects"), affects),
        }

    def _roll(self) -> dict[str, Child]:
        roll, draft = self.technique.rolls, self.draft
        opposed = roll if isinstance(roll, OpposedRoll) else None
        kinds = {each: say(f"form.roll.{each}") for each in ("attack", "opposed", "none")}

        def choose(kind: str) -> None:
            draft.set("roll", (opposed or OPPOSED) if kind == "opposed" else kind)

        chooser = choice_row(
            "form.roll", _("Kind of roll"), kinds, "opposed" if opposed else roll, choose
        )
        damages = {each: say(f"form.damage.{each}") for each in ("full", "half", "none")}
        return {
            "roll": Column(chooser, *(self._pools(opposed) if opposed else ()), gap=theme.XS),
            "dice": self._number(
                "dice",
                _("Dice added"),
                -MOST,
                MOST,
                _("To the user's roll. Less than 0 takes dice away"),
            ),
            "damage": self._choice("damage", in_context("measure", "Damage"), damages),
            "extra_damage": self._number(
                "extra_damage", _("Extra damage"), -MOST, MOST, _("Dice added to the damage pool")
            ),
            "close": Toggle(
                "form.close",
                _("Only with Brawl or Melee"),
                self.technique.close,
                partial(draft.set, "close"),
            ),
        }

    def _pools(self, roll: OpposedRoll) -> Iterator[Widget]:
        for side, label in (("mine", _("The user rolls")), ("theirs", _("The target rolls"))):
            yield Text(label, style=theme.CAPTION)
            slots = range(min(len(getattr(roll, side)) + 1, _MOST_TRAITS))
            yield Flow(*(self._trait(roll, side, index) for index in slots), gap=theme.XS)

    def _trait(self, roll: OpposedRoll, side: str, index: int) -> Widget:
        """The slot after the last adds one."""
        pool = getattr(roll, side)

        def choose(trait: str) -> None:
            new = tuple(filter(None, (*pool[:index], trait, *pool[index + 1 :])))
            self.draft.set("roll", replace(roll, **{side: new}), f"roll.{side}.{index}")

        traits = {each: names.trait_name(each) for each in (*ATTRIBUTES, *ABILITIES)}
        blank = (
            {"": "+"} if index == len(pool) else {"": _("Take it away")} if len(pool) > 1 else {}
        )
        value = pool[index] if index < len(pool) else ""
        return Dropdown(f"form.{side}.{index}", blank | traits, value, choose)

    def _choice(self, key: str, label: str, options: dict[Any, str]) -> Widget:
        value = getattr(self.technique, key)
        return choice_row(f"form.{key}", label, options, value, partial(self.draft.set, key))

    def _number(self, key: str, label: str, low: int, high: int, tip: str) -> Widget:
        value = getattr(self.technique, key)
        field = NumberField(f"form.{key}", value, low, high, partial(self.draft.set, key))
        return labelled_row(label, field, tooltip=tip)

    def _optional(self, key: str, label: str, first: int, most: int, tip: str) -> Widget:
        value, change = getattr(self.technique, key), partial(self.draft.set, key)
        return optional_row(f"form.{key}", label, value, first, most, change, tip)
