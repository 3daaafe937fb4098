"""The `plain` baseline: walk up to the nearest enemy, and hit whoever is easiest to hit."""

from collections.abc import Iterator
from random import Random

from game.ai.bans import Bans, allowed_answers, most_dashes
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.actions.end import End
from game.battle.actions.equip import Equip
from game.battle.actions.fly import Fly
from game.battle.actions.hold import Escape
from game.battle.actions.react import CLASHES, React
from game.battle.actions.release import Release
from game.battle.actions.stand import Stand
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.queries import stats
from game.battle.queries.movement import metres_left
from game.battle.queries.paths import MovePath, reachable_paths
from game.battle.queries.reach import Arms, check_in_reach, lying_near
from game.battle.state.agenda import Ask
from game.board.distances import NO_WAY, Distances, distances_beside
from game.board.lines import neighbours, plain_length, steps_between
from game.board.sight import squares_in_reach
from game.board.steps import fighter_at, step
from game.model.position import GROUND, HIGH, LOW, Height, Position
from game.model.sections import BoardRules
from game.rules.blows import AttackKind

DECISIVE_FROM = 12
_FIRE_DETOUR = 1000
"""The metres that it will walk to keep out of one square of fire."""


_SEARCHED_ONE_BY_ONE = 6
"""A search for each enemy can be cached from turn to turn; for more, one for all is quicker."""


def play_plainly(world: World, rng: Random, banned: Bans) -> tuple[Command, ...]:
    if asked := world.pending:
        return (_answer(world, asked, banned),)
    assert world.order.active
    me = world[world.order.active]
    enemies, arms = world.enemies_of(me), Arms(me.weapon)
    in_reach = [enemy for enemy in enemies if _reaches(world, me, enemy, arms)]
    for action in _priorities(world, me, in_reach):
        if action.action_id not in banned and not action.refusal(world):
            return (action,)
    if enemies and not in_reach and (moves := _closing_in(world, me, enemies, banned)):
        return moves
    return (Release(),) if End().refusal(world) else (End(),)


def _answer(world: World, asked: Ask, banned: Bans) -> React:
    offered = {each.answer: each for each in allowed_answers(asked, banned)}
    kind = _kind(world[asked.target], world[asked.attacker])
    clash = next(reaction for reaction, its_kind in CLASHES.items() if its_kind == kind)
    return offered.get(clash) or offered.get("stand") or React()


def _kind(me: Fighter, target: Fighter) -> AttackKind:
    ready = me.initiative.score >= DECISIVE_FROM or target.stance().wounds_to_out == 1
    return "decisive" if ready and not me.crashed else "withering"


def _priorities(world: World, me: Fighter, in_reach: list[Fighter]) -> Iterator[Action]:
    """What it would like to do where it stands, legal or not, the most pressing first."""
    if me.statuses:
        yield from (Release(), Escape(), Stand())
    if me.gear.wielded is None:
        yield from (Equip(item=lying.item.id) for lying in lying_near(world, me))
    if not me.turn.attacked:
        if len(in_reach) > 1:
            in_reach = sorted(in_reach, key=lambda enemy: stats.defence(enemy).total)
        for target in in_reach:
            yield PlainAttack(target=target.id, kind=_kind(me, target))


def _reaches(world: World, me: Fighter, enemy: Fighter, arms: Arms) -> bool:
    if arms.is_close and steps_between(me.at, enemy.at) > 1:
        return False
    return check_in_reach(world, me, enemy, arms) is None


def _closing_in(
    world: World, me: Fighter, enemies: list[Fighter], banned: Bans
) -> tuple[Command, ...]:
    nearest, way = _nearest(world, me, enemies)
    height = _height_for(me, nearest, way[me.at] >= NO_WAY)
    if height != me.height and Fly.do not in banned and not Fly(height=height).refusal(world):
        return (Fly(height=height),)
    if (
        (door := _door_on_the_way(world, me, nearest, way))
        and Door.do not in banned
        and not door.refusal(world)
    ):
        return (door,)
    if not metres_left(world, me):
        return ()
    dashes_left = most_dashes(banned) - me.stride.dashes
    open_to_it = [
        each
        for each in reachable_paths(world, me, jumps=False).values()
        if len(each.routes) <= dashes_left
    ]

    def still_to_go(path: MovePath) -> tuple[int, int]:
        return way[path.end] + path.burns * (_FIRE_DETOUR - 1), path.metres

    so_far = way[me.at]
    onward = (each for each in open_to_it if still_to_go(each)[0] < so_far)
    safe = [each for each in open_to_it if not each.burns]
    best = (
        _into_reach(world, me, [nearest], safe)
        or _into_reach(world, me, enemies, safe)
        or min(onward, key=still_to_go, default=None)
    )
    return Dash.along(best) if best else ()


def _door_on_the_way(world: World, me: Fighter, enemy: Fighter, way: Distances) -> Door | None:
    """A closed one, if no step that is open now is as short a way."""
    grid, here = world.grid, me.at
    if not grid.edges or way[here] >= NO_WAY:
        return None
    walker, steps = fighter_at(GROUND, world.rules[BoardRules]), []
    for near in neighbours(here):
        if (metres := step(grid.with_doors_open, here, near, walker)) is not None:
            detour = _FIRE_DETOUR * grid.kind_at(near).burns
            left = 0 if near == enemy.at else way[near] + metres + detour
            steps.append((left, grid.edge_between(here, near) == "door", near))
    _, closed, beyond = min(steps, default=(0, False, here))
    return Door(to=beyond) if closed else None


def _nearest(world: World, me: Fighter, enemies: list[Fighter]) -> tuple[Fighter, Distances]:
    """By the way round, and passing over those too high for it, unless they all are."""
    rules, here = world.rules[BoardRules], me.at
    grid = world.grid.with_doors_open if me.height == GROUND else world.grid
    if me.weapon.is_close and not me.stance().has_wings:
        enemies = [enemy for enemy in enemies if enemy.height != HIGH] or enemies
    best: tuple[Fighter, Distances] | None = None
    enemies = sorted(enemies, key=lambda each: plain_length(here, each.at, rules))
    if len(enemies) > _SEARCHED_ONE_BY_ONE:
        sides = (squares_in_reach(grid, enemy.at, me.height) for enemy in enemies)
        to_all = Distances(grid, rules, me.height, *sides, fire=_FIRE_DETOUR)
        enemies = [enemies[to_all.nearest_group(here)]]
    for enemy in enemies:
        if best and plain_length(here, enemy.at, rules) - rules.diagonal >= best[1][here]:
            break
        way = distances_beside(grid, rules, me.height, enemy.at, _FIRE_DETOUR)
        if best is None or way[here] < best[1][here]:
            best = enemy, way
    assert best
    return best


def _height_for(me: Fighter, nearest: Fighter, cut_off: bool) -> Height:
    """Wings are used only when there is no other way to the enemy."""
    if not me.stance().has_wings:
        return me.height
    if cut_off:
        return LOW if me.height == GROUND else HIGH
    if not me.weapon.is_close or (nearest.height == HIGH) == (me.height == HIGH):
        return me.height
    if nearest.height == HIGH:
        return HIGH
    return LOW if steps_between(me.at, nearest.at) == 1 else HIGH


def _into_reach(
    world: World, me: Fighter, enemies: list[Fighter], among: list[MovePath]
) -> MovePath | None:
    """The shortest path that brings one of these into reach."""
    arms, rules = Arms(me.weapon), world.rules[BoardRules]
    limit = max(rules.square, rules.diagonal) if arms.is_close else arms.weapon.range
    longest = limit + max((path.metres for path in among), default=0)
    near = [(e, e.at) for e in enemies if plain_length(me.at, e.at, rules) <= longest]
    with world.speculate():
        for path in sorted(among, key=lambda each: each.metres) if near else ():
            for enemy, square in near:
                if plain_length(path.end, square, rules) <= limit:
                    world.suppose_at(me, Position(path.end, me.height))
                    if _reaches(world, me, enemy, arms):
                        return path
    return None
