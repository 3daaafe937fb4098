"""Setting what a fighter is, and how it stands."""

from typing import Annotated, Any, ClassVar, Literal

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
from game.model.traits import Ability, Attribute, HealthTrack, Modifiers, Rating, Traits

Rated = Literal[Attribute, Ability, "hardness"]


class Set(FighterEdit, frozen=True, kw_only=True):
    """Only the keys that are given change. `health = "ruleset"` is the ruleset's track."""

    do: ClassVar[str] = "set"

    name: str | None = None
    side: str | None = None
    figure: str | None = None
    initiative: Score | None = None
    wounds: Annotated[int, Meta(ge=0, le=999)] | None = None
    height: Height | None = None
    traits: dict[Rated, Rating] = field(default_factory=dict)
    flies: bool | None = None
    mob: bool | None = None
    health: HealthTrack | Literal["ruleset"] | None = None
    specialties: dict[Ability, str] | None = None
    modifiers: Modifiers | None = None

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
        identity = replace(fighter.identity, **self._given("name", "side", "figure"))
        if self.side is not None:
            identity = replace(identity, team=team_of(state, self.side))
        changes = self._given("flies", "mob", "health", "specialties", "modifiers")
        if self.health == "ruleset":
            changes["health"] = None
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
        others = ("name", "side", "figure", "height", "flies", "mob", "health", "specialties")
        changes = (
            *(message("edit.is", key=_label(k), value=v) for k, v in numbers.items()),
            *(_label(key) for key in self._given(*others, "modifiers")),
        )
        return message("edit.set", fighter=self.name_in(state), changes=changes)

    def _given(self, *keys: str) -> dict[str, Any]:
        return {key: getattr(self, key) for key in keys if getattr(self, key) is not None}


def _label(key: str) -> Message:
    return message(f"trait.{key}" if key in Traits.__struct_fields__ else f"edit.key.{key}")
