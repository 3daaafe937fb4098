"""The levels: one mind, which looks more or less widely and has more or less patience."""

from msgspec import Struct


class Temper(Struct, frozen=True, kw_only=True):
    scene: int
    """How many of the nearest fighters it takes into account."""
    squares: int
    """About how many squares it compares."""
    rests: int
    """Of those, how many it judges in full as a place to end the turn."""
    sorties: int
    """How many pairs of a square and a target it considers attacking from."""
    blows: int
    """How many plain attacks it forecasts."""
    tricks: int
    """In how many of the sorties it forecasts every maneuver."""
    variants: int
    """How many of the best maneuvers it tries in their other forms."""
    nodes: int = 0
    """The positions that it may judge in looking ahead to the replies."""
    caution: float = 1.0
    """How seriously it takes what enemies can do next."""
    zeal: float
    """What it pays, for each round gone by, to be a turn nearer to the fight."""
    haste: float = 0.0
    """What a decisive attack is worth to it beyond its merits."""
    plainness: float = 0.0
    """How much better than a plain blow a maneuver must look for it to try one."""
    whim: float = 0.0
    """By how much it misjudges each option, either way."""
    farsighted: bool = False
    """Whether it reckons on attacks that build on each other, and on running to the attack."""
    crafty: bool = True
    """Whether it prepares its attacks, expects reactions, and minds what is at its back."""


EASY = Temper(
    scene=6,
    squares=16,
    rests=1,
    sorties=1,
    blows=3,
    tricks=1,
    variants=0,
    caution=0.0,
    zeal=4.0,
    haste=3.0,
    plainness=4.0,
    whim=1.5,
    crafty=False,
)
NORMAL = Temper(
    scene=8,
    squares=20,
    rests=2,
    sorties=3,
    blows=2,
    tricks=1,
    variants=1,
    caution=0.6,
    zeal=4.0,
    haste=2.0,
    plainness=1.0,
)
HARD = Temper(
    scene=12,
    squares=45,
    rests=4,
    sorties=4,
    blows=4,
    tricks=2,
    variants=2,
    nodes=100,
    farsighted=True,
    zeal=1.0,
)
