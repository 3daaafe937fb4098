"""What a side may be kept from using, to see what it is worth."""

from collections.abc import Iterator

from game.battle.actions import ACTIONS
from game.battle.actions.end import End
from game.battle.actions.react import CLASHES, React
from game.battle.commands.command import Action
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Ask

SPLIT = "split"
"""A second dash in one turn."""
CLASH = "clash"

Bans = frozenset[str]
NO_BANS: Bans = frozenset()

BANNABLE = (*(action.do for action in ACTIONS if action is not End), SPLIT, CLASH)


def allowed_actions(banned: Bans) -> list[type[Action]]:
    return [action for action in ACTIONS if action.do not in banned]


def allowed_answers(asked: Ask, banned: Bans) -> Iterator[React]:
    """Letting the attack come is always first."""
    yield React()
    for offer in asked.offers:
        if (CLASH if offer in CLASHES else offer) not in banned:
            yield React(answer=offer)


def would_split(action: type[Action], actor: Fighter, banned: Bans) -> bool:
    """Whether the action holds a dash, as a Charge does, that would be a second and banned one."""
    return SPLIT in banned and actor.stride.dashes > 0 and "move" in action.capabilities


def most_dashes(banned: Bans) -> float:
    return 0 if "dash" in banned else 1 if SPLIT in banned else float("inf")
