"""A ruleset: every number and switch of the game, in named sections."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct, convert

Amount = Annotated[int, Meta(ge=0, le=30)]
Positive = Annotated[int, Meta(ge=1, le=30)]

SECTIONS: dict[str, type["Section"]] = {}
"""Every section by its key. An action's section joins when `game.battle.actions` is imported."""


class Section(Struct, frozen=True, cache_hash=True):
    """The types and ranges of one table: `ChargeRules` is `[charge]`. Values come from files."""

    key: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.key = cls.__name__.removesuffix("Rules").lower()
        if cls.key != "maneuver":
            SECTIONS[cls.key] = cls


class ManeuverRules(Section, frozen=True, kw_only=True):
    """What the sections of all maneuvers with an attack roll share."""

    penalty: Amount
    """The dice off that roll."""


S = TypeVar("S", bound=Section)


DefinitionTable = Literal["techniques", "statuses"]


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of a file's `[techniques]` or `[statuses]`, before its `like` is followed."""

    table: DefinitionTable
    id: str
    keys: dict[str, Any]
    file: str = ""


class Ruleset(Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    """`rules[ChargeRules].damage` is the file's `charge.damage`."""

    name: str
    values: dict[str, dict[str, Any]]
    about: str = ""
    definitions: tuple[Definition, ...] = ()
    """Those of its file. A battle has them in its `Repertoire` instead."""

    @cached_property
    def _typed(self) -> dict[type[Section], Any]:
        return {}

    def __getitem__(self, section: type[S]) -> S:
        typed: S | None = self._typed.get(section)
        if typed is None:
            typed = self._typed[section] = convert(self.values[section.key], section)
        return typed

    def changed(self, changes: dict[str, dict[str, Any]], name: str | None = None) -> "Ruleset":
        """This ruleset with some keys replaced."""
        keys = {**self.values, **changes}
        merged = {key: self.values.get(key, {}) | changes.get(key, {}) for key in keys}
        return Ruleset(name or self.name, merged, definitions=self.definitions)

    def differences(self, base: "Ruleset") -> dict[str, dict[str, Any]]:
        """The keys that `base.changed` needs to become this ruleset."""
        differing = {
            key: {name: value for name, value in table.items() if base.values[key][name] != value}
            for key, table in self.values.items()
        }
        return {key: table for key, table in differing.items() if table}
