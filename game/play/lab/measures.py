"""The numbers that a heat map can show for an action, and a cache of them."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Literal

from game.battle.commands.action import Action
from game.battle.commands.attack import Attack
from game.battle.ecs import requests as r
from game.battle.ecs.events import AreaCovered, WentOut, Wounded
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import Branch, Forecast, forecast
from game.board.hurling import slide, steps_ahead
from game.board.lines import plain_length, steps_between
from game.board.sight import distance, has_cover, in_close_reach
from game.model.sections import BoardRules
from game.rules.blows import Outcome

Measure = Literal["effect", "damage", "fall", "reply"]


def falls_or_burns(branch: Branch, fighter: str | None) -> bool:
    harms = (event for event in branch.events if isinstance(event, Wounded | WentOut))
    return any(harm.fighter == fighter and harm.cause in ("fire", "chasm") for harm in harms)


def measure_value(odds: Forecast, measure: Measure) -> float:
    if any(branch.all(AreaCovered) for branch in odds.branches):
        return _over_an_area(odds, measure)
    if measure == "fall":
        return odds.chance(lambda branch: falls_or_burns(branch, odds.target))
    return odds.damage.mean(float) if measure == "damage" else odds.effect


def _over_an_area(odds: Forecast, measure: Measure) -> float:
    """How many it takes effect on; their damage, less that of allies; whether an enemy falls."""
    team = odds.before[odds.by or ""].identity.team
    enemies = [each for each in odds.affected if odds.before[each].identity.team != team]
    if measure == "fall":
        return odds.chance(lambda branch: any(falls_or_burns(branch, each) for each in enemies))
    if measure == "damage":
        losses = {each: odds.about(each).damage.mean(float) for each in odds.affected}
        return sum(loss if each in enemies else -loss for each, loss in losses.items())
    return sum(odds.about(each).effect for each in odds.affected)


class MeasureCache:
    """One measure of one action, forecast once for each distinct attack plan.

    Only the two fighters' squares may change between calls.
    """

    def __init__(self, action: Action, measure: Measure) -> None:
        self._action = action
        self._measure: Measure = measure
        self._by_geometry: dict[Hashable, float] = {}
        self._by_plan: dict[Hashable, float] = {}
        self._uncovered_shots: dict[Hashable, dict[int, float]] = defaultdict(dict)

    def value(self, world: World, actor: Fighter, target: Fighter) -> float:
        """The action must be legal."""
        action, here, there = self._action, actor.position, target.position
        terrain = self._terrain_key(world, actor, target)
        # A plan depends on the squares only through these, which are much cheaper to compute.
        geometry = (
            in_close_reach(world.grid, here, there),
            distance(here, there, world.rules),
            has_cover(world.grid, here, there),
            terrain,
        )
        if geometry not in self._by_geometry:
            plan = action.plan(world, actor, target) if isinstance(action, Attack) else None
            if (plan, terrain) not in self._by_plan:
                self._by_plan[plan, terrain] = measure_value(
                    forecast(world, [action]), self._measure
                )
            self._by_geometry[geometry] = value = self._by_plan[plan, terrain]
            if steps_between(here.square, there.square) > 1 and not geometry[2]:
                metres = plain_length(here.square, there.square, world.rules[BoardRules])
                self._uncovered_shots[terrain][metres] = value
        return self._by_geometry[geometry]

    def upper_bounds(self, world: World, actor: Fighter, target: Fighter) -> Mapping[int, float]:
        """The most that a shot at the target can give, for each distance in metres seen so far."""
        return self._uncovered_shots[self._terrain_key(world, actor, target)]

    def _terrain_key(self, world: World, actor: Fighter, target: Fighter) -> Hashable:
        """The terrain's part of the cache key: fire on a run, and hazards behind the target."""
        action, facts = self._action, list[Hashable]()
        if "move" in action.spec(world).capabilities:
            runs = (each for each in action.perform(world, actor) if isinstance(each, r.Move))
            facts += (run.route.burns for run in runs)
        if self._measure == "fall" and isinstance(action, Attack):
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
    return path.swallowed, any(grid.kind_at(square).burns for square in path.squares)
