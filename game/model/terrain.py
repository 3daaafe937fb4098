"""The kinds of terrain, and the table of what each does. Ask for a property, not for a name."""

from enum import StrEnum

from msgspec import Struct


class Terrain(StrEnum):
    """Each value is the terrain's character in a text grid."""

    OPEN = "."
    DIFFICULT = ":"
    WATER = "~"
    BRUSH = "*"
    BARRIER = "="
    WALL = "#"
    CHASM = "_"
    FIRE = "^"

    @property
    def word(self) -> str:
        return self.name.lower()

    @classmethod
    def named(cls, word: str) -> "Terrain":
        return cls[word.upper()]


class TerrainKind(Struct, frozen=True, kw_only=True):
    rough: bool = False
    """A step into it on the ground costs more."""
    obstacle: bool = False
    """Nobody walks into it, or stops on it at any height."""
    bottomless: bool = False
    """Nobody walks into it, but one may hover over it, or be forced in."""
    burns: bool = False
    conceals: bool = False
    gives_cover: bool = False
    blocks_sight: bool = False
    stops_missiles: bool = False
    """It also stops a low flyer, and two such squares close the corner between them."""
    loses_items: bool = False

    @property
    def walkable(self) -> bool:
        return not (self.obstacle or self.bottomless)


TERRAIN_KINDS: dict[str, TerrainKind] = {
    Terrain.OPEN: TerrainKind(),
    Terrain.DIFFICULT: TerrainKind(rough=True),
    Terrain.WATER: TerrainKind(rough=True, loses_items=True),
    Terrain.BRUSH: TerrainKind(rough=True, conceals=True),
    Terrain.BARRIER: TerrainKind(obstacle=True, gives_cover=True),
    Terrain.WALL: TerrainKind(obstacle=True, blocks_sight=True, stops_missiles=True),
    Terrain.CHASM: TerrainKind(bottomless=True, loses_items=True),
    Terrain.FIRE: TerrainKind(burns=True),
}

OFF_MAP = TerrainKind(obstacle=True, blocks_sight=True, stops_missiles=True)
