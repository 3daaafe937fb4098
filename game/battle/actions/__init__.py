"""One file for each action: its command, its ruleset section, its statuses and its effects.

A file that is added here is found, listed, forecast and weighed with no other change.
"""

from collections.abc import Callable, Iterable
from importlib import import_module
from pkgutil import iter_modules

from game.battle.actions.use import techniques_of
from game.battle.commands.action import ActionSpec
from game.battle.commands.command import COMMANDS
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def _place_in_rulebook(action: ActionSpec) -> tuple[list[int], str]:
    return [int(part) for part in action.listing.rule.split(".")], action.listing.hotkey


BUILT_IN_ACTIONS = tuple(
    sorted(
        (each.built_in for each in COMMANDS.values() if hasattr(each, "built_in")),
        key=_place_in_rulebook,
    )
)
"""Those that every fighter has."""

ACTION_SOURCES: list[Callable[[World, Fighter], Iterable[ActionSpec]]] = [techniques_of]
"""Each gives a fighter's further actions."""


def actions_of(world: World, fighter: Fighter) -> tuple[ActionSpec, ...]:
    """All that a fighter has, whether or not it can take them now."""
    further = [action for source in ACTION_SOURCES for action in source(world, fighter)]
    return (*BUILT_IN_ACTIONS, *further)
