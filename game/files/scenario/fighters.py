"""A scenario's `[[fighter]]` entries, and the starts of its map."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.battle.setup import Entrant
from game.board.steps import can_stop_on
from game.files.content.content import Content
from game.files.content.idle_keys import warn_of_profile_keys
from game.files.content.profiles import PROFILE_KEYS, profile_from, with_techniques_known
from game.files.io.error_location import at_key, in_entry, warn_at
from game.files.io.toml_reader import TomlTable
from game.files.maps import Start
from game.files.schema.coerce import convert_to, field, keys_of, with_known_keys
from game.files.schema.keywords import as_id, recognised
from game.model import limits
from game.model.grid import Grid, Square
from game.model.message import BadInput, message
from game.model.position import GROUND, Height, Position
from game.model.profile import Profile
from game.model.ruleset import Ruleset
from game.model.techniques import Repertoire
from game.model.terrain import TERRAIN_KINDS
from game.rules.dice import Faces, Successes
from game.rules.stance import Stance

RESERVED = ("", "none", "draw")


class _Placement(Struct, frozen=True):
    """The keys that only a fighter in a scenario has."""

    side: str
    id: str | None = None
    at: Square | None = None
    height: Height = GROUND
    initiative: Annotated[int, Meta(ge=-limits.POOL, le=limits.POOL)] | None = None
    join: Successes | Faces | None = None
    wounds: Annotated[int, Meta(ge=0, le=999)] = 0
    status: tuple[Literal["prone", "hidden"], ...] = ()
    arrives: Annotated[int, Meta(ge=1, le=10**6)] = 1


class EntrantBuilder:
    """Adds fighters one by one, checking each against the board and those before it."""

    def __init__(
        self,
        grid: Grid,
        rules: Ruleset,
        content: Content,
        teams: Mapping[str, str],
        known: Repertoire,
        path: Path | None = None,
    ) -> None:
        self._path = path
        self._grid = grid
        self._rules = rules
        self._content = content
        self._teams = teams
        self._known = known
        self._entrants: dict[str, Entrant] = {}

    def entrants(self, entries: Sequence[object], starts: Sequence[Start]) -> tuple[Entrant, ...]:
        """With no entries, the fighters are those that the map's starts name."""
        named = [{"side": s.side, "like": s.fighter, "at": list(s.at)} for s in starts if s.fighter]
        kind, entries = ("fighter", entries) if entries else ("start", named)
        if len(entries) > limits.FIGHTERS:
            raise BadInput(message("scenario.crowd", count=len(entries), most=limits.FIGHTERS))
        read = []
        for number, entry in enumerate(entries, 1):
            with in_entry(kind, number, _label(entry)):
                table = with_known_keys(entry, (*keys_of(_Placement), *PROFILE_KEYS))
                own = {key: table[key] for key in keys_of(_Placement) if key in table}
                read.append((table, convert_to(own, _Placement)))
        taken = {placement.at for _, placement in read}
        free = [start for start in starts if start.at not in taken]
        for number, (table, placement) in enumerate(read, 1):
            with in_entry(kind, number, _label(table)):
                self._add(table, placement, free)
        for number, entrant in enumerate(self._entrants.values(), 1):
            with in_entry(kind, number, entrant.id):
                self._check_side_is_there(entrant)
        return tuple(self._entrants.values())

    def _add(self, table: TomlTable, placement: _Placement, free: list[Start]) -> None:
        like = field(table, "like", str)
        if placement.at is None:
            start = _start_for(placement.side, (like, placement.id), free)
            placement, like = replace(placement, at=start.at), like or start.fighter
        assert placement.at
        unnamed = {key: value for key, value in table.items() if key != "name"}
        profile = profile_from(
            unnamed | ({"like": like} if like else {}), self._content, self._path
        )
        profile = with_techniques_known(profile, self._known, self._rules)
        warn_of_profile_keys(table, self._content)
        if "cost" in table:
            warn_at("cost", message("idle.cost"))
        fighter_id, name = self._identify(placement, like, profile)
        entrant = Entrant(
            id=fighter_id,
            name=field(table, "name", str) or name,
            side=placement.side,
            team=self._teams.get(placement.side, placement.side),
            profile=profile,
            position=Position(placement.at, placement.height),
            initiative=placement.initiative,
            join=placement.join,
            wounds=placement.wounds,
            statuses=placement.status,
            arrives=placement.arrives,
        )
        self._check_square(entrant)
        self._check_condition(entrant)
        self._entrants[fighter_id] = entrant

    def _identify(
        self, placement: _Placement, like: str | None, profile: Profile
    ) -> tuple[str, str]:
        """The id and the default name. Without an id, the second ogre is `ogre2`, "Ogre 2"."""
        for key, word in (("id", placement.id), ("side", placement.side)):
            if word in RESERVED:
                with at_key(key):
                    raise BadInput(message("fighter.reserved", word=word))
        if placement.id in self._entrants:
            raise BadInput(message("fighter.same_id", id=placement.id))
        if placement.id:
            return placement.id, placement.id.title()
        if not like:
            raise BadInput(message("value.missing", key="id"))
        number = 1
        while (fighter_id := f"{like}{number}" if number > 1 else like) in self._entrants:
            number += 1
        return fighter_id, f"{profile.name} {number}" if number > 1 else profile.name

    def _check_square(self, entrant: Entrant) -> None:
        square = entrant.position.square
        with at_key("at"):
            check_on_map(self._grid, square)
            terrain = self._grid.at(square)
            if terrain and not can_stop_on(TERRAIN_KINDS[terrain], entrant.position.height):
                raise BadInput(message(f"fighter.on_{terrain.word}", x=square[0], y=square[1]))
            for other in self._entrants.values():
                if other.position.square == square and other.arrives == entrant.arrives == 1:
                    raise BadInput(message("fighter.same_square", other=other.id, at=square))

    def _check_condition(self, entrant: Entrant) -> None:
        profile, armoury = entrant.profile, self._content.armoury
        mount = armoury.mounts[profile.mount] if profile.mount else None
        stance = Stance(self._rules, profile.traits, armoury.weapons[profile.weapon], mount=mount)
        if entrant.position.height != GROUND and not stance.has_wings:
            with at_key("height"):
                raise BadInput(message("fighter.no_wings"))
        if entrant.position.height != GROUND and "prone" in entrant.statuses:
            raise BadInput(message("fighter.prone_aloft"))
        if entrant.wounds > len(stance.track):
            with at_key("wounds"):
                raise BadInput(message("fighter.too_wounded", boxes=len(stance.track)))
        if entrant.initiative is not None and entrant.join is not None:
            raise BadInput(message("fighter.initiative_twice"))
        if entrant.arrives > 1 and entrant.join is not None:
            warn_at("join", message("idle.late_join"))

    def _check_side_is_there(self, entrant: Entrant) -> None:
        if not any(e.side == entrant.side and e.arrives == 1 for e in self._entrants.values()):
            with at_key("arrives"):
                raise BadInput(message("fighter.late_side", side=entrant.side))


def check_on_map(grid: Grid, square: Square) -> None:
    if square not in grid:
        last = (grid.width - 1, grid.height - 1)
        raise BadInput(message("scenario.off_map", at=square, last=last))


def _start_for(side: str, names: tuple[str | None, ...], free: list[Start]) -> Start:
    """Take the side's next start, or better one that names this fighter."""
    own = [start for start in free if start.side == side]
    if not own:
        raise BadInput(message("fighter.no_start", side=side))
    start = next((s for s in own if s.fighter and as_id(s.fighter) in names), own[0])
    free.remove(start)
    return start


def _label(entry: object) -> object:
    if not isinstance(entry, dict):
        return None
    by_key = {recognised(key, ("id", "like")): value for key, value in entry.items()}
    return by_key.get("id", by_key.get("like"))
