"""The plain attack, withering (sfiancante) or decisive (decisivo)."""

from game.battle.commands.attack import DamagingAttack
from game.battle.commands.command import Listing


class PlainAttack(DamagingAttack, frozen=True, kw_only=True):
    do = "attack"
    listing = Listing("attack", "4.1", "a", "sword")
    plain = True
