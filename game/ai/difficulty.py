"""The levels: one bot, which looks more or less widely and has more or less patience."""

from math import inf

from msgspec import Struct
from msgspec.structs import replace


class Difficulty(Struct, frozen=True, kw_only=True):
    view_size: int
    """How many of the nearest fighters it takes into account."""
    squares: int
    """About how many squares it compares."""
    end_squares: int
    """Of those, how many it evaluates in full as a place to end the turn."""
    attack_positions: int
    """How many pairs of a square and a target it considers attacking from."""
    blows: int
    """How many plain attacks it forecasts."""
    maneuvers: int
    """In how many of those it considers every maneuver."""
    guesses: int = 99
    """How many maneuvers it forecasts, of those whose worth it can guess beforehand."""
    doubt: float = inf
    """It looks no closer at a move whose first estimate is further than this below the best."""
    variants: int
    """How many of the best maneuvers it tries in their other forms."""
    aims: int
    """How many ways to aim each technique it forecasts."""
    nodes: int = 0
    """The positions that it may evaluate in looking ahead to the replies."""
    playouts: int = 0
    """After how many of its best turns it plays out those that follow."""
    caution: float = 1.0
    """How seriously it takes what enemies can do next."""
    aggression: float
    """What it pays, for each round gone by, to be a turn nearer to the fight."""
    decisive_bias: float = 0.0
    """What a decisive attack is worth to it beyond its merits."""
    maneuver_margin: float = 0.0
    """How much better than a plain blow a maneuver must look for it to try one."""
    throw_margin: float = 4.0
    """How much better than a blow it must look to throw a weapon that it will have to fetch."""
    oversight: float = 0.0
    """What a Feint or a Flurry must gain for it to think of one."""
    noise: float = 0.0
    """By how much it misjudges each candidate, either way."""
    farsighted: bool = False
    """Whether it counts on attacks that build on each other, and on running to the attack."""
    tactical: bool = True
    """Whether it steps back, expects reactions, and minds what is at its back."""


EASY = Difficulty(
    view_size=3,
    squares=16,
    end_squares=1,
    attack_positions=1,
    blows=3,
    maneuvers=1,
    variants=0,
    aims=1,
    caution=0.15,
    aggression=4.0,
    decisive_bias=3.0,
    maneuver_margin=4.0,
    oversight=4.0,
    noise=1.5,
    tactical=False,
)
NORMAL = Difficulty(
    view_size=8,
    squares=10,
    end_squares=2,
    attack_positions=3,
    blows=1,
    maneuvers=1,
    guesses=2,
    doubt=1.0,
    variants=1,
    aims=2,
    caution=0.6,
    aggression=4.0,
    decisive_bias=1.0,
    maneuver_margin=1.0,
)
HARD = Difficulty(
    view_size=12,
    squares=45,
    end_squares=4,
    attack_positions=4,
    blows=4,
    maneuvers=2,
    variants=2,
    aims=3,
    nodes=100,
    farsighted=True,
    aggression=1.0,
)
MASTER = replace(HARD, squares=36, end_squares=5, playouts=4)
