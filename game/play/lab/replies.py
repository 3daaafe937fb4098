"""The enemy's best reply to an action: the attack that costs the actor most Initiative."""

from collections.abc import Generator, Hashable, Iterator

from msgspec import Struct

from game.battle.actions import actions_of
from game.battle.actions.door import Door
from game.battle.actions.use import Use
from game.battle.battle import Battle
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.attack import AimedAttack
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import Forecast, forecast
from game.battle.lookahead.outcomes import chance_outcomes
from game.battle.queries.movement import metres_left, moving_might_cure
from game.battle.queries.paths import MovePath, reachable_paths, suppose_arrival
from game.board.lines import neighbours
from game.board.sight import distance
from game.board.steps import beyond_closed_doors
from game.model.grid import Square
from game.model.message import Message
from game.model.sections import BoardRules
from game.play.lab.measures import reading_of
from game.play.lab.options import aim_for

PathsByEnd = dict[Square, MovePath]
"""Paths that avoid fire and falls, keyed by their end squares, the easiest first."""


class Reply(Struct, frozen=True):
    """The Initiative that is lost on average, and who would take it and how."""

    loss: float = 0.0
    by: str | None = None
    action: str | None = None


class ReplyFinder:
    """Each enemy has a whole turn, may move and open a door first, and withers in any way."""

    def __init__(self) -> None:
        self._losses: dict[Hashable, float] = {}

    def after(self, world: World, action: Action) -> Reply:
        """The mean loss over the action's outcomes, named after the likeliest reply."""
        actor = action.actor(world)
        replies = [
            (outcome.chance, self.best(world, actor, world.enemies_of(actor)))
            for outcome in chance_outcomes(world, [action])
        ]
        return _mean(replies)

    def after_in_steps(self, odds: Forecast) -> Generator[None, None, Reply]:
        """As `after`, pausing at each outcome, of which an area may have hundreds."""
        replies = []
        for branch in odds.branches:
            with Battle(branch.state).opened() as world:
                actor = world[odds.by or ""]
                replies.append((branch.chance, self.best(world, actor, world.enemies_of(actor))))
            yield
        return _mean(replies)

    def best(self, world: World, victim: Fighter, enemies: list[Fighter]) -> Reply:
        best = Reply()
        for enemy in () if victim.out or world.result else enemies:
            with world.speculate():
                world.suppose_turn(enemy)
                best = max(
                    [best, *self._replies_of(world, enemy, victim)], key=lambda reply: reply.loss
                )
        return best

    def _replies_of(self, world: World, enemy: Fighter, victim: Fighter) -> list[Reply]:
        """A door is opened only by one who has no reply without."""
        replies = list(self._replies_as_it_is(world, enemy, victim))
        if not replies and world.grid.with_doors_open is not world.grid:
            for _ in _with_a_door_opened(world, enemy):
                replies += self._replies_as_it_is(world, enemy, victim)
        return replies

    def _replies_as_it_is(self, world: World, enemy: Fighter, victim: Fighter) -> Iterator[Reply]:
        paths: PathsByEnd | None = None
        for action in actions_of(world, enemy):
            attack = _withering_form(world, action, enemy, victim)
            if attack is None:
                continue
            refusal = attack.refusal(world)
            if refusal is None:
                yield self._reply(world, attack, enemy, victim)
            elif _might_get_in_reach(world, attack, refusal, enemy, victim):
                paths = safe_paths(world, enemy) if paths is None else paths
                for move_path in candidate_paths(world, attack, paths, victim).values():
                    with world.speculate():
                        suppose_arrival(world, enemy, move_path)
                        if attack.check(world, enemy) is None:
                            yield self._reply(world, attack, enemy, victim)
                            break

    def _reply(self, world: World, attack: Action, enemy: Fighter, victim: Fighter) -> Reply:
        if not isinstance(attack, AimedAttack):
            return Reply(
                self._technique_loss(world, attack, enemy, victim), enemy.id, attack.action_id
            )
        plan = attack.plan(world, enemy, victim)
        if plan not in self._losses:
            self._losses[plan] = reading_of(forecast(world, [attack]), "damage").value
        return Reply(self._losses[plan], enemy.id, attack.action_id)

    def _technique_loss(self, world: World, use: Action, enemy: Fighter, victim: Fighter) -> float:
        """Its effects take Initiative too. An area is forecast with only the victim left in it."""
        assert isinstance(use, Use)
        affected = use.affected(world, enemy)
        if victim not in affected:
            return 0.0
        with world.speculate():
            for other in affected:
                if other is not victim and other.id != use.target:
                    world.suppose_at(other, None)
            return -forecast(world, [use]).swing(victim.id)


def _with_a_door_opened(world: World, fighter: Fighter) -> Iterator[None]:
    """The world as it is after each way of going to a closed door and opening it."""
    grid = world.grid
    for square, path in {fighter.at: None, **safe_paths(world, fighter)}.items():
        closed = beyond_closed_doors(grid, square)
        for to in {grid.doors_between(square, to): to for to in closed}.values():
            with world.speculate():
                if path:
                    suppose_arrival(world, fighter, path)
                if (door := Door(to=to)).refusal(world) is None:
                    yield from (None for _ in chance_outcomes(world, [door]))


def _mean(replies: list[tuple[float, Reply]]) -> Reply:
    likeliest = max(replies, key=lambda pair: (pair[1].by is not None, pair[0]))[1]
    return Reply(
        sum(chance * each.loss for chance, each in replies), likeliest.by, likeliest.action
    )


def _withering_form(
    world: World, action: ActionSpec, enemy: Fighter, victim: Fighter
) -> Action | None:
    """The usual form of an action against the victim, if that can cost it Initiative."""
    if technique := action.technique:
        drains = any((e.initiative or 0) < 0 and e.on == "target" for e in technique.effects)
        if action.targeting == "ally" or not (drains or technique.damage != "none"):
            return None
        return next(action.forms(world, enemy, aim_for(world, action, enemy, victim)))
    if not (action.has_attack_roll and action.targeting == "enemy"):
        return None
    attack = next(action.forms(world, enemy, victim.id))
    return attack if isinstance(attack, AimedAttack) and attack.harm(world) == "withering" else None


def _is_close(world: World, action: Action) -> bool:
    """Whether it can only be made from a neighbouring square."""
    actor, technique = action.actor(world), action.spec(world).technique
    if isinstance(action, AimedAttack):
        return action.arms(world, actor).is_close
    if technique and (technique.range is not None or technique.target != "enemy"):
        return technique.range is None and technique.target == "ally"
    return actor.weapon.is_close or bool(technique and technique.close)


def safe_paths(world: World, mover: Fighter) -> PathsByEnd:
    paths = sorted(reachable_paths(world, mover).values(), key=MovePath.drawbacks)
    return {path.end: path for path in paths if not path.hurts}


def candidate_paths(world: World, action: Action, paths: PathsByEnd, target: Fighter) -> PathsByEnd:
    """The paths that might bring the action into reach, the easiest first."""
    if not _is_close(world, action):
        return paths
    beside = (paths[end] for end in neighbours(target.at) if end in paths)
    return {path.end: path for path in sorted(beside, key=MovePath.drawbacks)}


def is_about_position(refusal: Message) -> bool:
    """An area with nobody in it may have somebody from another square."""
    return moving_might_cure(refusal) or refusal.code == "wrong_target.nobody"


def _might_get_in_reach(
    world: World, attack: Action, refusal: Message, enemy: Fighter, victim: Fighter
) -> bool:
    spec = attack.spec(world)
    if "move" in spec.capabilities or not is_about_position(refusal):
        return False
    if isinstance(attack, AimedAttack):
        arms = attack.arms(world, enemy)
        reach = enemy.stance(arms.weapon).throw if arms.thrown else arms.weapon.range
    else:
        assert spec.technique
        reach = (spec.technique.range or enemy.weapon.range) + (spec.technique.area or 0)
    reach = max(reach, world.rules[BoardRules].diagonal)
    return distance(enemy.position, victim.position, world.rules) <= reach + metres_left(
        world, enemy
    )
