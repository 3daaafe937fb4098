"""A scenario's `[players]` table."""

from collections.abc import Sequence

from game.battle.edits import Add, Copy, Set
from game.battle.setup import Entrant
from game.files.io.error_location import at_key, warn_at
from game.files.scenario.scenario import ScenarioStep
from game.files.schema.coerce import convert_to
from game.files.schema.keywords import one_of
from game.model.message import message
from game.model.players import Players


def players_from(
    table: object, entrants: Sequence[Entrant], steps: Sequence[ScenarioStep]
) -> Players:
    """It may name the sides and fighters that the steps bring in."""
    commands = [step.command for step in steps]
    ids = [each.id for each in (*entrants, *commands) if isinstance(each, Entrant | Add | Copy)]
    sided = (each for each in (*entrants, *commands) if isinstance(each, Entrant | Add | Set))
    sides = dict.fromkeys(each.side for each in sided if each.side)
    typed = convert_to(table, Players)
    with at_key("sides"):
        by_side = {one_of(side, sides, "side"): player for side, player in typed.sides.items()}
    with at_key("fighters"):
        by_id = {one_of(id, ids, "fighter"): player for id, player in typed.fighters.items()}
    with at_key("typed_dice"):
        typed_dice = tuple(one_of(side, sides, "side") for side in typed.typed_dice)
    if typed_dice and not typed.game_master:
        warn_at("typed_dice", message("idle.typed_dice"))
    return Players(by_side, by_id, typed.game_master, typed_dice)
