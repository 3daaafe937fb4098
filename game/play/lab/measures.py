"""The numbers that a heat map can show for an action, and a cache of them."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Literal

from msgspec import Struct

from game.battle.commands.action import Action
from game.battle.commands.attack import Attack
from game.battle.ecs import requests as r
from game.battle.ecs.events import AreaCovered
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import Forecast, forecast
from game.board.hurling import slide, steps_ahead
from game.board.lines import plain_length, steps_between
from game.board.sight import distance, has_cover, has_high_ground, in_close_reach
from game.model.position import Position
from game.model.sections import BoardRules
from game.play.lab.hazards import HazardOdds, hazard_odds
from game.rules.blows import Outcome

Measure = Literal["effect", "damage", "hazard", "reply"]
Rank = tuple[float, ...]
"""What readings of one measure are ordered by."""


class Reading(Struct, frozen=True):
    """A measure of one action. With `hazards`, the value is the chance of the gravest."""

    value: float = 0.0
    hazards: HazardOdds | None = None

    @property
    def rank(self) -> Rank:
        if self.hazards:
            return tuple([round(part, 9) for part in self.hazards.severity])
        return (round(self.value, 9),)


class KnownShots:
    """What an action has been seen to give. All but `point_blank` are from beyond close reach."""

    def __init__(self) -> None:
        self.readings: dict[tuple[int, bool, bool], Reading] = {}
        """By metres, high ground and cover."""
        self.uncovered: dict[bool, dict[int, Rank]] = {False: {}, True: {}}
        """The most that a shot gives: by high ground, and then by metres."""
        self.point_blank: dict[tuple[int, bool], Rank] = {}
        """The most that it gives in close reach, by metres and high ground."""

    def note(self, metres: int, above: bool, cover: bool, reading: Reading) -> None:
        self.readings[metres, above, cover] = reading
        if not cover:
            self.uncovered[above][metres] = reading.rank


def reading_of(odds: Forecast, measure: Measure) -> Reading:
    is_area = any(branch.all(AreaCovered) for branch in odds.branches)
    if measure == "hazard":
        hazards = hazard_odds(odds, _enemies_affected(odds) if is_area else [odds.target])
        return Reading(next(iter(hazards.chances.values()), 0.0), hazards)
    if is_area:
        return Reading(_over_an_area(odds, measure))
    return Reading(odds.damage.mean(float) if measure == "damage" else odds.effect)


def _enemies_affected(odds: Forecast) -> list[str]:
    team = odds.before[odds.by or ""].identity.team
    return [each for each in odds.affected if odds.before[each].identity.team != team]


def _over_an_area(odds: Forecast, measure: Measure) -> float:
    """How many it takes effect on; or their damage, less that of allies."""
    if measure == "damage":
        enemies = _enemies_affected(odds)
        losses = {each: odds.about(each).damage.mean(float) for each in odds.affected}
        return sum(loss if each in enemies else -loss for each, loss in losses.items())
    return sum(odds.about(each).effect for each in odds.affected)


class MeasureCache:
    """One measure of one action, forecast once for each distinct attack plan.

    Only the two fighters' squares may change between calls.
    """

    def __init__(self, world: World, action: Action, measure: Measure) -> None:
        self._action = action
        self._measure: Measure = measure
        self._company_counts = any(
            passive.aura is not None or passive.when in ("flanking", "outnumbered")
            for _, passive in world.technique_index.passives
        )
        self._by_geometry: dict[Hashable, Reading] = {}
        self._by_plan: dict[Hashable, Reading] = {}
        self._shots: dict[Hashable, KnownShots] = defaultdict(KnownShots)

    def reading(self, world: World, actor: Fighter, target: Fighter) -> Reading:
        """The action must be legal."""
        here, there, grid = actor.position, target.position, world.grid
        terrain = self._terrain_key(world, actor, target)
        if self._company_counts:
            return self._of_plan(world, actor, target, terrain)
        # A plan depends on the squares only through these, which are much cheaper to compute.
        cover, above = has_cover(grid, here, there), has_high_ground(grid, here, there)
        close, apart = in_close_reach(grid, here, there), distance(here, there, world.rules)
        geometry = close, apart, cover, above, terrain
        if geometry not in self._by_geometry:
            self._by_geometry[geometry] = found = self._of_plan(world, actor, target, terrain)
            metres = plain_length(here.square, there.square, world.rules[BoardRules])
            if steps_between(here.square, there.square) > 1:
                self._shots[terrain].note(metres, above, cover, found)
            elif close and not cover:
                self._shots[terrain].point_blank[metres, above] = found.rank
        return self._by_geometry[geometry]

    def shots_at(self, world: World, actor: Fighter, target: Fighter) -> KnownShots:
        """They grow as more are read."""
        return self._shots[self._terrain_key(world, actor, target)]

    def _of_plan(self, world: World, actor: Fighter, target: Fighter, terrain: Hashable) -> Reading:
        action = self._action
        plan = action.plan(world, actor, target) if isinstance(action, Attack) else None
        if (plan, terrain) not in self._by_plan:
            self._by_plan[plan, terrain] = reading_of(forecast(world, [action]), self._measure)
        return self._by_plan[plan, terrain]

    def _terrain_key(self, world: World, actor: Fighter, target: Fighter) -> Hashable:
        """The ground's part of the cache key: what a run meets, and hazards behind the target."""
        action, facts = self._action, list[Hashable]()
        if "move" in action.spec(world).capabilities:
            for run in (each for each in action.perform(world, actor) if isinstance(each, r.Move)):
                end = Position(run.route.end, actor.height)
                facts += run.route.burns, has_high_ground(world.grid, end, target.position)
                facts += (end, target.at) if self._company_counts else ()
        if self._measure == "hazard" and isinstance(action, Attack):
            under = world.grid.kind_at(target.at)
            facts.append(target.at if under.bottomless else under.burns)
            effects = action.effects(world, actor, target, Outcome(actor.id))
            facts += (
                _knockback_hazards(world, each) for each in effects if isinstance(each, r.Knockback)
            )
        return tuple(facts)


def _knockback_hazards(world: World, push: r.Knockback) -> Hashable:
    grid, start = world.grid, world[push.fighter].position
    rules = world.rules[BoardRules]
    steps = steps_ahead(start.square, push.direction, push.metres, rules)
    path = slide(grid, rules, start.height, steps, world.taken(), crashed=True)
    return path.swallowed, path.fall, any(grid.kind_at(square).burns for square in path.squares)
