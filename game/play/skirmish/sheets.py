"""The numbers of a fighter who is not yet in a battle."""

from game.battle.battle import Battle
from game.battle.queries.sheet import Sheet
from game.battle.setup import Entrant, Setup
from game.model.grid import Grid
from game.model.position import Position
from game.model.profile import Profile


def sheet_of(profile: Profile, setup: Setup, wounds: int = 0) -> Sheet:
    """As it would enter that battle."""
    at = Position((0, 0))
    alone = Entrant(id="a", name="", side="", team="", profile=profile, position=at, wounds=wounds)
    own = Setup(
        rules=setup.rules,
        armoury=setup.armoury,
        grid=Grid((".",)),
        entrants=(alone,),
        repertoire=setup.repertoire,
    )
    return Battle(own.initial_state(0)).sheet(alone.id)
