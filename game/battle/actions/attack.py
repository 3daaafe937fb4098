"""The plain attack, withering (sfiancante) or decisive (decisivo)."""

from game.battle.commands.action import Listing
from game.battle.commands.attack import DamagingAttack


class PlainAttack(DamagingAttack, frozen=True, kw_only=True):
    do = "attack"
    listing = Listing("attack", "4.1", "a", "sword")
    plain = True
