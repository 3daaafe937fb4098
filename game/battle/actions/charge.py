"""Charge (Caricare): a straight run into the blow."""

from msgspec.structs import replace

from game.battle.commands.action import ActionSpec, Listing
from game.battle.commands.attack import DamagingAttack
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries.movement import (
    check_dashes_left,
    check_distance,
    metres_left,
    pathfinder_for,
)
from game.battle.state.agenda import Requests
from game.battle.state.statuses import StatusKind
from game.board.lines import Line, lines, plain_length
from game.board.pathfinder import Route
from game.board.sight import in_close_reach
from game.model.gear import Metres
from game.model.message import Message, message
from game.model.position import HIGH, Position
from game.model.ruleset import Amount, ManeuverRules
from game.model.sections import BoardRules
from game.model.terms import Term
from game.rules.blows import Blow


class ChargeRules(ManeuverRules, frozen=True):
    run: Metres
    damage: Amount
    defence: Amount


RECKLESS = StatusKind("reckless", lambda rules: {"defence": -rules[ChargeRules].defence})


class Charge(DamagingAttack, frozen=True, kw_only=True):
    do = "charge"
    listing = Listing("maneuver", "8.7", "c", "arrow-right-bold")
    section = ChargeRules
    capabilities = ("act", "attack", "move", "charge")
    close_only = True
    plain = True

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        return super().check_actor(spec, world, actor) or check_dashes_left(world, actor)

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        if (actor.height == HIGH) != (target.height == HIGH):
            return message("out_of_reach.height", target=target.name)
        return target.forbidden("be_seen")

    def check_reach(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        lanes = _lanes(world, actor, target)
        needed = world.rules[ChargeRules].run
        longest = max(lanes.values())
        if longest < max(needed, 1):
            return message("too_short", needed=needed, run=longest)
        runs = _open_runs(world, actor, target, lanes)
        return (
            check_distance(world, actor, runs)
            if runs
            else message("blocked.lane", target=target.name)
        )

    def perform(self, world: World, actor: Fighter) -> Requests:
        left = metres_left(world, actor)
        target = world[self.target]
        open_runs = _open_runs(world, actor, target, _lanes(world, actor, target))
        runs = [run for run in open_runs if run.metres <= left]
        yield r.Move(actor.id, min(runs, key=Route.drawbacks))
        yield from super().perform(world, actor)

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        blow = super().plan(world, actor, target)
        momentum = Term(world.rules[ChargeRules].damage, "charge")
        return replace(blow, damage=blow.damage.plus(momentum))

    def after_roll(self, world: World, actor: Fighter, target: Fighter) -> Requests:
        yield r.AddStatus(actor.id, RECKLESS.through(actor.id))


def _lanes(world: World, actor: Fighter, target: Fighter) -> dict[Line, int]:
    """The lines to the target, short of its square, with their plain lengths."""
    start, rules = actor.at, world.rules[BoardRules]
    lanes = [line[:-1] for line in lines(start, target.at)]
    return {lane: plain_length(start, lane[-1], rules) if lane else 0 for lane in lanes}


def _open_runs(
    world: World, actor: Fighter, target: Fighter, lanes: dict[Line, int]
) -> list[Route]:
    pathfinder, needed = pathfinder_for(world, actor), max(world.rules[ChargeRules].run, 1)
    runs = [
        pathfinder.walk(actor.at, lane)
        for lane, length in lanes.items()
        if length >= needed
        and pathfinder.is_free(lane[-1])
        and in_close_reach(world.grid, Position(lane[-1], actor.height), target.position)
    ]
    return [run for run in runs if run]
