"""The words by which a map names terrain and edges."""

from collections.abc import Mapping

from game.files.io.error_location import quoted
from game.files.maps.tiled.attributes import folded
from game.files.schema.keywords import with_hint
from game.model.edges import EdgeKind
from game.model.message import BadInput, message
from game.model.terrain import Terrain

_ALIASES = {
    Terrain.OPEN: "aperto",
    Terrain.DIFFICULT: "rough rubble mud difficile",
    Terrain.WATER: "acqua",
    Terrain.BRUSH: "bush bushes cespugli",
    Terrain.BARRIER: "barriers cover fence barriera",
    Terrain.WALL: "walls collision collisions blocked solid muro muri",
    Terrain.CHASM: "pit pits baratro",
    Terrain.FIRE: "lava fuoco",
}
TERRAIN_NAMES = {
    name: terrain
    for terrain, others in _ALIASES.items()
    for name in (terrain.word, *others.split())
}
_DOOR_NAMES = ("door", "doors", "porta", "porte")
_EDGE_OF: dict[Terrain, EdgeKind] = {Terrain.WALL: "wall", Terrain.BARRIER: "fence"}


def edge_from(
    properties: Mapping[str, str], *labels: str, otherwise: EdgeKind | None
) -> EdgeKind | None:
    """What a polyline is, by the first word that names a door or any terrain."""
    for word in map(folded, (properties.get("terrain", ""), *labels)):
        if word in _DOOR_NAMES:
            return "door"
        if word in TERRAIN_NAMES:
            return _EDGE_OF.get(TERRAIN_NAMES[word])
    return otherwise


def terrain_from(
    properties: Mapping[str, str], *labels: str, key: str = "terrain"
) -> Terrain | None:
    """The property, which must be a terrain; else the first label (class, name) that is one."""
    if value := properties.get(key):
        if folded(value) not in TERRAIN_NAMES:
            cause = message("tiled.terrain", key=key, value=quoted(value))
            raise BadInput(with_hint(cause, value, TERRAIN_NAMES))
        return TERRAIN_NAMES[folded(value)]
    return next(filter(None, (TERRAIN_NAMES.get(folded(label)) for label in labels)), None)
