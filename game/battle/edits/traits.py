"""Setting what a fighter is, and how it stands."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from msgspec import Meta, field
from msgspec.structs import replace

from game.battle.edits.edit import FighterEdit
from game.battle.edits.fighters import Score, team_of
from game.battle.edits.whole_battle import with_tick_formed
from game.battle.state.components import Health, Initiative
from game.battle.state.repair import has_wings
from game.battle.state.snapshot import BattleState, FighterState
from game.model.message import Message, message
from game.model.position import GROUND, Height, Position
from game.model.traits import (
    Ability,
    Attribute,
    Counters,
    FreeSpecialty,
    HealthTrack,
    Modifiers,
    Rating,
    Specialties,
    Traits,
)

Rated = Literal[Attribute, Ability, "natural_soak", "hardness"]
_OTHER_TRAITS = ("flies", "mob", "health", "specialties", "modifiers", "counters")


class Set(FighterEdit, frozen=True, kw_only=True):
    """Only the keys that are given change. `health = "ruleset"` is the ruleset's track.

    An empty `token` takes the picture away.
    """

    do: ClassVar[str] = "set"

    name: str | None = None
    side: str | None = None
    figure: str | None = None
    token: str | None = None
    initiative: Score | None = None
    wounds: Annotated[int, Meta(ge=0, le=999)] | None = None
    height: Height | None = None
    traits: dict[Rated, Rating] = field(default_factory=dict)
    flies: bool | None = None
    mob: bool | None = None
    health: HealthTrack | Literal["ruleset"] | None = None
    specialties: Specialties | None = None
    modifiers: Modifiers | None = None
    counters: Counters | None = None

    @classmethod
    def of_traits(cls, fighter: FighterState, wanted: Traits) -> Self:
        """What gives it these traits, but for its techniques, and names no other key."""

        def differing(keys: tuple[str, ...]) -> dict[str, Any]:
            pairs = ((key, getattr(wanted, key)) for key in keys)
            return {key: value for key, value in pairs if value != getattr(fighter.traits, key)}

        keys = differing(_OTHER_TRAITS)
        keys["traits"] = differing(get_args(Rated))
        if keys.get("health", ()) is None:
            keys["health"] = "ruleset"
        return cls(fighter=fighter.id, **keys)

    def check(self, state: BattleState) -> Message | None:
        fighter = self.changed(state[self.fighter], state)
        name, most = fighter.identity.name, len(state.health_track(fighter))
        if self.wounds is not None and self.wounds > most:
            return message("bad_edit.wounds", fighter=name, boxes=most)
        if self.height not in (None, GROUND) and not has_wings(fighter, state):
            return message("bad_edit.no_wings", fighter=name)
        return None

    def changed(self, fighter: FighterState, state: BattleState) -> FighterState:
        assert fighter.position
        identity = replace(fighter.identity, **self._given("name", "side", "figure", "token"))
        if self.side is not None:
            identity = replace(identity, team=team_of(state, self.side))
        changes = self._given(*_OTHER_TRAITS)
        if self.health == "ruleset":
            changes["health"] = None
        if self.specialties:
            changes["specialties"] = {k: each for k, each in self.specialties.items() if each != ()}
        changes.update(self.traits.items())
        return replace(
            fighter,
            identity=identity,
            traits=replace(fighter.traits, **changes),
            position=Position(fighter.position.square, self.height or fighter.position.height),
            initiative=fighter.initiative
            if self.initiative is None
            else Initiative(self.initiative),
            health=fighter.health if self.wounds is None else Health(self.wounds),
        )

    def applied(self, state: BattleState) -> BattleState:
        state = super().applied(state)
        return state if self.initiative is None else with_tick_formed(state)

    def describe(self, state: BattleState) -> Message:
        numbers = self._given("initiative", "wounds")
        numbers.update(self.traits.items())
        before = state[self.fighter]
        after = self.changed(before, state).traits
        was = {"initiative": before.initiative.score, "wounds": before.health.wounds}
        was |= {key: getattr(before.traits, key) for key in self.traits}
        told = {
            "specialties": tuple(_ticked(before.traits, after)),
            "counters": tuple(_counted(before.traits, after)),
        }
        others = self._given("name", "side", "figure", "token", "height", *_OTHER_TRAITS)
        changes = (
            *(_from_to(_label(key), was[key], value) for key, value in numbers.items()),
            *(each for key in others for each in told.get(key) or [_label(key)]),
        )
        return message("edit.set", fighter=self.name_in(state), changes=changes)

    def _given(self, *keys: str) -> dict[str, Any]:
        return {key: getattr(self, key) for key in keys if getattr(self, key) is not None}


def _ticked(before: Traits, after: Traits) -> Iterator[Message]:
    had = before.specialty_list()
    for ability, each in after.specialty_list():
        if isinstance(each, FreeSpecialty) and (ability, replace(each, on=not each.on)) in had:
            yield message("edit.ticked" if each.on else "edit.unticked", words=each.when)


def _counted(before: Traits, after: Traits) -> Iterator[Message]:
    for old, new in zip(before.counters, after.counters, strict=False):
        if old.name == new.name and old.value != new.value:
            yield _from_to(new.name.strip() or message("edit.key.counter"), old.value, new.value)


def _from_to(name: Message | str, before: int, after: int) -> Message:
    return message("edit.counted", name=name, before=before, after=after)


def _label(key: str) -> Message:
    return message(f"trait.{key}" if key in Traits.__struct_fields__ else f"edit.key.{key}")
