"""What a side may be kept from using, to see what it is worth."""

from collections.abc import Iterator

from game.battle.actions import BUILT_IN_ACTIONS, actions_of
from game.battle.actions.end import End
from game.battle.actions.react import CLASHES, React
from game.battle.commands.action import ActionSpec
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Ask
from game.model.techniques import Repertoire

SPLIT = "split"
"""A second dash in one turn."""
CLASH = "clash"

Bans = frozenset[str]
NO_BANS: Bans = frozenset()

BANNABLE = (*(action.id for action in BUILT_IN_ACTIONS if action.command is not End), SPLIT, CLASH)


def bannable(repertoire: Repertoire) -> tuple[str, ...]:
    return *BANNABLE, *repertoire.techniques


def allowed_actions(world: World, fighter: Fighter, banned: Bans) -> list[ActionSpec]:
    return [action for action in actions_of(world, fighter) if action.id not in banned]


def allowed_answers(asked: Ask, banned: Bans) -> Iterator[React]:
    """Letting the attack come is always first."""
    yield React()
    for offer in asked.offers:
        if (CLASH if offer in CLASHES else offer) not in banned:
            yield React(answer=offer)


def would_split(action: ActionSpec, actor: Fighter, banned: Bans) -> bool:
    """Whether the action holds a dash, as a Charge does, that would be a second and banned one."""
    return SPLIT in banned and actor.stride.dashes > 0 and "move" in action.capabilities


def most_dashes(banned: Bans) -> float:
    return 0 if "dash" in banned else 1 if SPLIT in banned else float("inf")
