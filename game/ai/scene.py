"""The fighters that matter to one decision, read from the world as it is at any moment."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from game.ai.aims import Aims
from game.ai.figures import TURN, Figure, figure_of, need_of
from game.ai.gains import Gains
from game.ai.ground import Crowd, Ground
from game.ai.lore import Lore
from game.battle.components import Lying
from game.battle.fighter import Fighter
from game.battle.world import World
from game.model.position import HIGH, Position

_FORESEEN = 0.8
"""The share of an attack's mean drain that the attacks after it are reckoned with."""


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """A figure in its place. It is `due` if it still has a Main action coming this round."""

    figure: Figure
    position: Position
    due: bool
    value: float
    finds: tuple[tuple[Lying, float], ...]
    """What lies on the ground that would make it worth more, and by how much."""


class Scene:
    """The `cast` is the deciding fighter and those nearest to it; the `extras` only take up room.

    Equal figures and pieces are one object, so that what is reckoned about them can be kept.
    """

    def __init__(self, world: World, me: Fighter, size: int) -> None:
        self._world, self._me, self._lore = world, me, Lore.of(world)
        self.aims, self.ground = Aims(world), Ground(world.grid, world.rules)
        self.gains = Gains(world.rules)
        standing = world.standing()
        self.cast = self._nearest(standing, size)
        self.extras = [(each.team, each.position) for each in standing if each not in self.cast]
        self._needs = {team: need_of(team, standing) for team in {each.team for each in standing}}
        self._figures: dict[Hashable, Figure] = {}
        self._pieces: dict[Hashable, Piece] = {}
        self._drained: dict[tuple[Piece, int], Piece] = {}
        self._crowds: dict[Hashable, Crowd] = {}

    def _nearest(self, standing: list[Fighter], size: int) -> list[Fighter]:
        here = self._me.at
        if len(standing) <= size:
            return standing
        near = sorted(standing, key=lambda fighter: self.ground.apart(here, fighter.at))
        foes = [fighter for fighter in near if fighter.team != self._me.team][: size // 2]
        named = [fighter for fighter in near if fighter.id in self.aims.named]
        return list(dict.fromkeys([self._me, *foes, *named, *near]))[:size]

    def figure(self, fighter: Fighter, at_once: bool = False) -> Figure:
        f = fighter
        key = f.id, f.initiative, f.health, f.gear, f.riding, f.statuses, f.control, at_once
        figure = self._figures.get(key)
        if figure is None:
            importance, need = self.aims.importance(fighter.id), self._needs[fighter.team]
            figure = figure_of(self._world, self._lore, fighter, importance, need, at_once)
            self._figures[key] = figure
        return figure

    def pieces(self) -> list[Piece]:
        """The cast, in the order of its next attacks."""
        pieces, lying = [], hash(self._world.ground)
        for fighter in self.cast:
            if not fighter.out:
                key = self.figure(fighter), fighter.position, self._turns_due(fighter), lying
                piece = self._pieces.get(key)
                if piece is None:
                    piece = self._pieces[key] = self._piece(fighter, key[0], key[2])
                pieces.append(piece)
        pieces.sort(key=lambda piece: (not piece.due, -piece.figure.initiative))
        return pieces

    def _turns_due(self, fighter: Fighter) -> int:
        """1 with a Main action to come this round, and -1 if the next round's is spent too."""
        turn = fighter.turn
        if turn.stage == "coming":
            return 0 if turn.owed else 1
        if turn.owed:
            return -1
        mine = fighter.id == self._me.id == self._world.order.active
        return 0 if turn.stage == "ended" or turn.mains or mine else 1

    def _piece(self, fighter: Fighter, figure: Figure, turns_due: int) -> Piece:
        position, finds = fighter.position, self._finds(fighter, figure)
        forfeit = TURN * figure.form.might if turns_due < 0 else 0.0
        value = figure.value + self.place(figure, position, finds) - forfeit
        return Piece(figure, position, turns_due > 0, value, finds)

    def _finds(self, fighter: Fighter, figure: Figure) -> tuple[tuple[Lying, float], ...]:
        armoury, finds = self._world.armoury, []
        for lying in self._world.ground.items:
            weapon = armoury.weapons.get(lying.item.id)
            wieldable = weapon and not weapon.is_object and not lying.item.broken
            if wieldable or (lying.item.id in armoury.mounts and not figure.form.mounted):
                form = self._lore.form(self._world, fighter, lying.item)
                if (better := form.worths[0] - figure.form.worths[0]) > 0:
                    finds.append((lying, better if weapon else better - TURN / 3))
        return tuple(finds)

    def crowd(self, pieces: list[Piece]) -> Crowd:
        places = frozenset([(piece.figure.team, piece.position) for piece in pieces])
        crowd = self._crowds.get(places)
        if crowd is None:
            crowd = self._crowds[places] = Crowd([*places, *self.extras])
        return crowd

    def place(
        self, figure: Figure, position: Position, finds: tuple[tuple[Lying, float], ...]
    ) -> float:
        """What a square is worth to a fighter whoever is near: goals, fire and things to fetch."""
        # Were it to count on fetching a thing as others will, it could put that off for ever.
        fetched, credit = 0.0, 0.4 if figure.id == self._me.id else 0.8
        for lying, better in finds:
            metres = self.ground.walk(figure, position, lying.at)
            at_hand = position.height != HIGH and (not metres or lying.at == position.square)
            share = 0.9 if at_hand else credit * 0.6 ** min(metres / max(figure.form.move, 1), 20)
            fetched = max(fetched, better * share)
        burn = self.gains.burning(figure) if self.ground.burns(position) else 0.0
        return fetched - burn + self.aims.lure(figure, position)

    def drained(self, piece: Piece, drain: float) -> Piece:
        """The piece as a withering attack is likely to leave it."""
        key = piece, round(drain * _FORESEEN)
        if key not in self._drained:
            figure = replace(piece.figure, initiative=piece.figure.initiative - key[1])
            self._drained[key] = replace(piece, figure=figure) if key[1] else piece
        return self._drained[key]


def ranks_of(pieces: list[Piece]) -> dict[str, int]:
    return {piece.figure.id: rank for rank, piece in enumerate(pieces)}


def defence_at(figure: Figure, rank: int, ranks: dict[str, int]) -> int:
    """Its Defence against the fighter that goes in that place, or with -1 against an attack now."""
    condition = figure.condition
    defence = figure.form.defence + condition.defence
    for amount, ends in condition.passing_defence:
        last = -1 if ends.when == "during" else ranks.get(ends.whose, len(ranks))
        if rank < last + (ends.when != "until"):
            defence += amount
    return defence
