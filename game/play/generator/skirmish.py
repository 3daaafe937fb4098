"""A whole skirmish from a seed."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import get_args

from msgspec import Struct

from game.battle.state.goals import BonusKind
from game.files.io.toml_reader import TomlTable
from game.files.scenario.scenario import Scenario
from game.play.generator.battlefield import BLUE, IDEAS, RED, SIDES, Battlefield, lay_out
from game.play.generator.document import Mission, Twists, document_of, scenario_of
from game.play.generator.squads import Roles, knacks, named, red_lead, squads_of
from game.play.generator.tables import generator_tables
from game.play.match.match import Match, Seat, new_seed

RANDOM = "random"
"""The scenario id of every generated skirmish."""
SHORT_SEEDS = 100_000
"""Those that the game draws are below this, so that one can be told to a friend."""

_MISSIONS: dict[Mission, int] = {"rout": 9, "hold": 5, "leaders": 4, "survive": 2}
_EVEN_MISSIONS: tuple[Mission, ...] = ("rout", "hold", "leaders")
_SIZES = {3: 3, 4: 1}
_RELIEF, _FIRE, _BONUS = 0.35, 0.3, 0.5
_FIRST_SQUADS, _RIVAL_THEMES = 4, 6
_DULL = 0.7
"""In points, for each fighter that is there twice."""
_UNLIKE = 1.0
"""In points. Shooters, flyers and riders on one side only make a result harder to foretell."""


class GeneratedSkirmish(Struct, frozen=True, kw_only=True):
    """`themes` and `squads` are by side. Drafted squads have no theme."""

    seed: int
    field: Battlefield
    twists: Twists
    themes: dict[str, str]
    squads: dict[str, Roles]

    def document(self) -> TomlTable:
        # Drafted squads keep their names from one battle to the next.
        rng, taken = Random(f"names/{self.seed if self.themes else self.squads}"), set[str]()
        squads = {side: named(squad, taken, rng) for side, squad in self.squads.items()}
        return document_of(f"{self.field.ground.name} {self.seed}", self.field, self.twists, squads)

    def scenario(self) -> Scenario:
        return scenario_of(self.document(), RANDOM)


def short_seed() -> int:
    return new_seed() % SHORT_SEEDS


def random_match(seats: Mapping[str, Seat]) -> Match:
    return Match.of(generate(short_seed()).scenario(), seats)


def generate(seed: int) -> GeneratedSkirmish:
    rng = Random(f"skirmish/{seed}")
    # Seeds that follow each other go through all the ideas before one comes again.
    lap, place = divmod(seed, len(IDEAS))
    field = lay_out(Random(f"ideas/{lap}").sample(list(IDEAS), len(IDEAS))[place], rng)
    (mission,) = rng.choices(list(_MISSIONS), list(_MISSIONS.values()))
    relief = mission == "rout" and rng.random() < _RELIEF
    twists = Twists(
        mission=mission,
        fire=_catches_fire(field, mission, rng),
        relieved=BLUE if mission == "survive" else rng.choice(SIDES) if relief else None,
        bonus=rng.choice(get_args(BonusKind)) if rng.random() < _BONUS else None,
    )
    themes, squads = _even_squads(field.idea, twists, rng)
    return GeneratedSkirmish(seed=seed, field=field, twists=twists, themes=themes, squads=squads)


def generate_for(squads: Mapping[str, Roles], seed: int) -> GeneratedSkirmish:
    """For squads that people chose: the goal and the events are the same for both."""
    rng = Random(f"drafted/{seed}")
    rides = any("rides" in knacks(role) for squad in squads.values() for role in squad)
    ideas = [key for key, each in generator_tables().grounds.items() if each.riders or not rides]
    field, mission = lay_out(rng.choice(ideas), rng), rng.choice(_EVEN_MISSIONS)
    twists = Twists(mission=mission, fire=_catches_fire(field, mission, rng))
    return GeneratedSkirmish(seed=seed, field=field, twists=twists, themes={}, squads=dict(squads))


def _catches_fire(field: Battlefield, mission: Mission, rng: Random) -> bool:
    """The house always does. Elsewhere a fire would burn up the ground that is to be held."""
    by_chance = field.ground.burns and mission != "hold" and rng.random() < _FIRE
    return by_chance or field.idea == "house"


def _even_squads(idea: str, twists: Twists, rng: Random) -> tuple[dict[str, str], dict[str, Roles]]:
    """A few squads of one theme are drawn first, so that wings and horses get their turn."""
    (size,) = rng.choices(list(_SIZES), list(_SIZES.values()))
    sizes = {side: 3 + (side == twists.relieved) if twists.relieved else size for side in SIDES}
    first, second = rng.sample(SIDES, 2)
    theme, *others = rng.sample(list(generator_tables().themes), 1 + _RIVAL_THEMES)
    own = list(squads_of(theme, sizes[first], idea))

    def unevenness(squads: Mapping[str, Roles]) -> float:
        red, blue = (Counter(k for role in squads[side] for k in knacks(role)) for side in SIDES)
        unlike = (red - blue).total() + (blue - red).total()
        twins = sum(len(squad) - len(set(squad)) for squad in squads.values())
        shared = (Counter(squads[RED]) & Counter(squads[BLUE])).total()
        return abs(red_lead(idea, twists, squads)) + _UNLIKE * unlike + _DULL * (twins + shared)

    options = [
        ({first: theme, second: other}, {first: squad, second: rival})
        for squad in rng.sample(own, min(len(own), _FIRST_SQUADS))
        for other in others
        for rival in squads_of(other, sizes[second], idea)
        if rival != squad
    ]
    themes, squads = min(options, key=lambda option: unevenness(option[1]))
    return {side: themes[side] for side in SIDES}, {side: squads[side] for side in SIDES}
