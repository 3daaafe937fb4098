"""Who has which techniques, and what the passive ones add."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from game.board.sight import distance, in_close_reach
from game.model.position import GROUND
from game.model.sections import FighterRules
from game.model.techniques import Condition, Technique
from game.model.terms import Term

if TYPE_CHECKING:
    from game.battle.ecs.fighter import Fighter
    from game.battle.ecs.world import World


class TechniqueIndex:
    """By fighter. Nothing in it changes in play, so it is worked out once for each edit."""

    def __init__(self, world: "World") -> None:
        repertoire, signatures = world.repertoire, world.rules[FighterRules].signatures
        known = {each.id: repertoire.known_to(each.traits, signatures) for each in world.fighters()}
        self.known = known
        owned = [(name, each) for name, techniques in known.items() for each in techniques]
        self.passives = [(name, each) for name, each in owned if each.is_passive]
        self.modifying: dict[str, list[tuple[str, Technique]]] = {}
        """For each stat, the passives that change it and their owners."""
        for name, passive in self.passives:
            for stat in passive.modifiers.given():
                self.modifying.setdefault(stat, []).append((name, passive))


def passive_terms(
    world: "World", fighter: "Fighter", stats: Sequence[str], attacked: "Fighter | None"
) -> Iterator[Term]:
    """Its own passives, and its allies' auras. None counts twice."""
    modifying, counted = world.technique_index.modifying, set()
    for stat in stats:
        for owner, passive in modifying.get(stat, ()):
            if passive.id not in counted and _reaches(world, owner, passive, fighter, attacked):
                counted.add(passive.id)
                value = sum([getattr(passive.modifiers, each, 0) for each in stats])
                yield Term(value, "passive", passive.name)


def passives_on(world: "World", fighter: "Fighter") -> tuple[Technique, ...]:
    """Those that change its numbers where it stands, or would in a flanking attack."""
    found = {
        passive: None
        for owner, passive in world.technique_index.passives
        if not passive.trigger
        and _covers(world, owner, passive, fighter)
        and (passive.when == "flanking" or holds(world, passive.when, world[owner], None))
    }
    return tuple(found)


def _reaches(
    world: "World", owner: str, passive: Technique, fighter: "Fighter", attacked: "Fighter | None"
) -> bool:
    # Flanking is said of an attack, and so of whoever makes it.
    subject = fighter if passive.when == "flanking" else world[owner]
    return _covers(world, owner, passive, fighter) and holds(world, passive.when, subject, attacked)


def _covers(world: "World", owner: str, passive: Technique, fighter: "Fighter") -> bool:
    if (owner == fighter.id) == (passive.aura is not None) or fighter.out:
        return False
    if passive.aura is None:
        return True
    source = world[owner]
    if source.out or source.team != fighter.team:
        return False
    return distance(source.position, fighter.position, world.rules) <= passive.aura


def holds(world: "World", when: Condition, fighter: "Fighter", attacked: "Fighter | None") -> bool:
    match when:
        case "always":
            return True
        case "mounted":
            return fighter.riding is not None
        case "flying":
            return fighter.height != GROUND
        case "wounded":
            return fighter.health.wounds > 0
        case "grappling":
            return any(status.kind == "grappling" for status in fighter.statuses)
        case "outnumbered":
            return sum(each.team != fighter.team for each in _in_reach_of(world, fighter)) >= 2
        case "flanking":
            near = _in_reach_of(world, attacked) if attacked else ()
            return any(each.team == fighter.team and each is not fighter for each in near)


def _in_reach_of(world: "World", fighter: "Fighter") -> list["Fighter"]:
    grid, here = world.grid, fighter.position
    others = (each for each in world.standing() if each is not fighter)
    return [each for each in others if in_close_reach(grid, each.position, here)]
