"""Battles set up from a picture, for tests."""

from functools import cache

from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.setup import Entrant, Setup
from game.battle.state.goals import Goals
from game.files.content.definitions import definitions_in
from game.files.content.reader import shipped_content
from game.files.content.rulesets import default_ruleset
from game.files.content.settling import carried, settle
from game.files.io.toml_reader import parse_toml
from game.model.grid import Grid
from game.model.position import Position
from game.model.profile import Profile
from game.model.traits import Traits


def setup_of(drawing, *, rules=None, items=(), goals=(), known="", levels="", edges=(), **fighters):
    """Rows are split at spaces. Each letter is a `sparring` fighter on open ground.

    A, C, E... are red and B, D, F... blue, with Initiative 10, 8, 6... in the order of the
    alphabet. A keyword changes one: `B={"weapon": "bow", "initiative": 3, "terrain": "*"}`.
    `known` is the TOML of techniques and statuses, and `levels` rows of digits.
    """
    content = shipped_content()
    rows = [list(row) for row in drawing.split()]
    found = {c: (x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c.isalpha()}
    entrants = []
    for letter, (x, y) in sorted(found.items()):
        given, index = dict(fighters.get(letter, {})), ord(letter) - ord("A")
        rows[y][x] = given.pop("terrain", ".")
        profile = content.roster[given.pop("like", "sparring")]
        traits = replace(profile.traits, **_taken(given, Traits))
        side = given.pop("side", ("red", "blue")[index % 2])
        fixed = {
            "id": letter,
            "name": given.pop("name", letter),
            "side": side,
            "team": side,
            "profile": replace(profile, traits=traits, **_taken(given, Profile)),
            "position": Position((x, y), given.pop("height", "ground")),
            "initiative": max(1, 10 - 2 * index),
        }
        entrants.append(Entrant(**fixed | given))
    own = definitions_in(parse_toml(known), None) if known else ()
    fighters = (each.profile.traits for each in entrants)
    return Setup(
        repertoire=carried(settle(own, _shipped()), fighters, own),
        rules=default_ruleset().changed(rules or {}),
        armoury=content.armoury,
        grid=Grid(tuple("".join(row) for row in rows))
        .with_levels(levels.split())
        .with_edges(edges),
        entrants=tuple(entrants),
        items=tuple(items),
        goals=Goals(tuple(goals)),
    )


@cache
def _shipped():
    return settle(shipped_content().definitions)


def _taken(given, struct):
    return {key: given.pop(key) for key in struct.__struct_fields__ if key in given}


def staged(drawing, seed=1, **changes):
    return Battle.begin(setup_of(drawing, **changes), seed)


def picture(battle):
    state = battle.state()
    rows = [list(row) for row in state.grid.rows]
    for fighter in state.fighters:
        if fighter.position:
            x, y = fighter.position.square
            rows[y][x] = fighter.id
    return " ".join("".join(row) for row in rows)
