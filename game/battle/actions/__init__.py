"""One file for each action: its command, its ruleset section, its statuses and its effects.

A file that is added here is found, listed, forecast and weighed with no other change.
"""

from importlib import import_module
from pkgutil import iter_modules

from game.battle.commands.command import COMMANDS, Action

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def _place_in_rulebook(action: type[Action]) -> tuple[list[int], str]:
    return [int(part) for part in action.listing.rule.split(".")], action.listing.hotkey


ACTIONS: tuple[type[Action], ...] = tuple(
    sorted((each for each in COMMANDS.values() if issubclass(each, Action)), key=_place_in_rulebook)
)
