"""Who can play a side, and who is to play a scenario."""

from typing import Literal, get_args

from msgspec import Struct

PlayerName = Literal["human", "easy", "normal", "hard", "master", "random", "plain"]
PLAYER_NAMES: tuple[PlayerName, ...] = get_args(PlayerName)


class Players(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """By side, and by id for the `fighters` that somebody else plays than their side's player.

    A game master types in the dice of the sides in `typed_dice`.
    """

    sides: dict[str, PlayerName] = {}
    fighters: dict[str, PlayerName] = {}
    game_master: bool = False
    typed_dice: tuple[str, ...] = ()
