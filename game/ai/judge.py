"""How good a position is for one fighter's team, once that fighter's turn is over.

It is the worth of each side's fighters, with what each stands to gain from its next attack.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from game.ai.aims import Aims
from game.ai.figures import TURN, Figure, figure_of
from game.ai.gains import SCALD, Gains
from game.ai.ground import Crowd, Ground
from game.ai.lore import Lore
from game.ai.menace import Menace, Prospect
from game.ai.tempers import Temper
from game.battle.components import Lying, Result
from game.battle.events import Wounded
from game.battle.fighter import Fighter
from game.battle.futures import Future
from game.battle.world import World
from game.board.distances import NO_WAY
from game.model.position import HIGH, Position
from game.model.sections import AttackRules

_LAST_BLOW, _GOAL = 20.0, 120.0
_FIRST_TO_GO = 0.65
"""How much of its prospect the next fighter to go is credited with."""
_EACH_LATER = 0.82
_LEAST = 0.25
_FORESEEN = 0.8
"""The share of an attack's mean drain that the attacks after it are reckoned with."""
_NO_PROSPECT: Prospect = 0.0, 0.0, 0.0
_IDLE_TURN = 0.6 * TURN
_RIVALS = 0.7
"""What an enemy counts for when it has other enemies too."""


@dataclass(frozen=True, slots=True, eq=False)
class Piece:
    """A figure in its place. It is `due` if it still has a Main action coming this round."""

    figure: Figure
    position: Position
    due: bool
    value: float
    finds: tuple[tuple[Lying, float], ...]
    """What lies on the ground that would make it worth more, and by how much."""


class Judge:
    """Lasts for one decision. `judged` counts the positions that it has valued."""

    def __init__(self, world: World, me: Fighter, temper: Temper) -> None:
        self.world, self.me, self.temper = world, me, temper
        self.aims, self.ground = Aims(world), Ground(world.grid, world.rules)
        self.gains = Gains(world.rules)
        self.menace = Menace(self.gains, self.ground, temper.crafty)
        self.judged = 0
        self.onslaught = world.rules[AttackRules].onslaught
        self._lore, self._team = Lore.of(world), me.team
        standing = world.standing()
        self._scene = self._nearest(standing)
        self._extras = [(f.team, f.position) for f in standing if f not in self._scene]
        teams = {fighter.team for fighter in standing}
        against = -1.0 if len(teams) <= 2 else -_RIVALS
        self.signs = {team: 1.0 if team == self._team else against for team in teams}
        quiet = not any(fighter.statuses for fighter in self._scene)
        impatience = world.order.round * (1.0 if quiet else 0.4)
        self.zeal = temper.zeal * impatience * self.aims.zeal(me.id, self._team)
        self._figures: dict[Hashable, Figure] = {}
        self._pieces: dict[Hashable, Piece] = {}
        self._values: dict[tuple[Piece, ...], float] = {}
        self._drained: dict[tuple[Piece, int], Piece] = {}
        self._crowds: dict[Hashable, Crowd] = {}
        self._prospects: dict[tuple[Piece, Piece, int, Crowd], Prospect] = {}
        idle_turn = _IDLE_TURN * self.aims.zeal(me.id, self._team) if self._under_attack() else 0
        self._urgency = max(self.zeal, idle_turn)

    def _under_attack(self) -> bool:
        """Whether an enemy has somebody to strike, so that waiting loses turns."""
        pieces = self.pieces()
        crowd, ranks = self.crowd(pieces), ranks_of(pieces)
        ours = [piece for piece in pieces if piece.figure.team == self._team]
        foes = (piece for piece in pieces if piece not in ours)
        return any(self.best_prospect(foe, 0, ours, ranks, crowd, {})[1] == 1 for foe in foes)

    def _nearest(self, standing: list[Fighter]) -> list[Fighter]:
        here, size = self.me.at, self.temper.scene
        if len(standing) <= size:
            return standing
        near = sorted(standing, key=lambda fighter: self.ground.apart(here, fighter.at))
        foes = [fighter for fighter in near if fighter.team != self._team][: size // 2]
        named = [fighter for fighter in near if fighter.id in self.aims.named]
        return list(dict.fromkeys([self.me, *foes, *named, *near]))[:size]

    # Reading the world

    def figure(self, fighter: Fighter, at_once: bool = False) -> Figure:
        f = fighter
        key = f.id, f.initiative, f.health, f.gear, f.riding, f.statuses, f.control, at_once
        figure = self._figures.get(key)
        if figure is None:
            importance = self.aims.importance(fighter.id)
            figure = figure_of(self.world, self._lore, fighter, importance, at_once)
            self._figures[key] = figure
        return figure

    def pieces(self) -> list[Piece]:
        """The scene, in the order of its next attacks."""
        pieces, lying = [], hash(self.world.ground)
        for fighter in self._scene:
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
        mine = fighter.id == self.me.id == self.world.order.active
        return 0 if turn.stage == "ended" or turn.mains or mine else 1

    def _piece(self, fighter: Fighter, figure: Figure, turns_due: int) -> Piece:
        position, finds = fighter.position, self._finds(fighter, figure)
        forfeit = TURN * figure.form.might if turns_due < 0 else 0.0
        value = figure.value + self.place(figure, position, finds) - forfeit
        return Piece(figure, position, turns_due > 0, value, finds)

    def _finds(self, fighter: Fighter, figure: Figure) -> tuple[tuple[Lying, float], ...]:
        armoury, finds = self.world.armoury, []
        for lying in self.world.ground.items:
            weapon = armoury.weapons.get(lying.item.id)
            wieldable = weapon and not weapon.is_object and not lying.item.broken
            if wieldable or (lying.item.id in armoury.mounts and not figure.form.mounted):
                form = self._lore.form(self.world, fighter, lying.item)
                if (better := form.worths[0] - figure.form.worths[0]) > 0:
                    finds.append((lying, better if weapon else better - TURN / 3))
        return tuple(finds)

    def crowd(self, pieces: list[Piece]) -> Crowd:
        places = frozenset([(piece.figure.team, piece.position) for piece in pieces])
        crowd = self._crowds.get(places)
        if crowd is None:
            crowd = self._crowds[places] = Crowd([*places, *self._extras])
        return crowd

    # The parts of a position's value

    def place(
        self, figure: Figure, position: Position, finds: tuple[tuple[Lying, float], ...]
    ) -> float:
        """What a square is worth to a fighter whoever is near: goals, fire and things to fetch."""
        # Were it to count on fetching a thing as others will, it could put that off for ever.
        fetched, credit = 0.0, 0.4 if figure.id == self.me.id else 0.8
        for lying, better in finds:
            metres = self.ground.walk(figure, position, lying.at)
            at_hand = position.height != HIGH and (not metres or lying.at == position.square)
            share = 0.9 if at_hand else credit * 0.6 ** min(metres / max(figure.form.move, 1), 20)
            fetched = max(fetched, better * share)
        burn = self.gains.burning(figure) if self.ground.burns(position) else 0.0
        return fetched - burn + self.aims.lure(figure, position)

    def weight(self, rank: int, by: Figure, target: Figure) -> float:
        """What a prospect counts for: above 0 if it is my team's, below if it is against it."""
        stake = (self.signs[by.team] - self.signs[target.team]) / 2
        credit = max(_FIRST_TO_GO * _EACH_LATER**rank, _LEAST)
        return credit * (stake if stake > 0 else stake * self.temper.caution)

    def turn_due(self, piece: Piece) -> float:
        """What its turn of this round counts for, if it has somebody to strike."""
        sign = self.signs[piece.figure.team]
        heed = 1.0 if sign > 0 else self.temper.caution
        return sign * heed * TURN * piece.figure.form.might if piece.due else 0.0

    def idleness(self, me: Figure, position: Position, foes: list[Piece], access: float) -> float:
        """What it costs to end a turn with nobody to strike in the next."""
        if access == 1 or not self._urgency or not foes:
            return 0.0
        walk, here = self.ground.walk, position.square
        foes = sorted(foes, key=lambda foe: self.ground.apart(here, foe.position.square))[:3]
        # Whoever has no way to an enemy still goes as near as it can.
        ways = [walk(me, position, foe.position.square) for foe in foes]
        metres = min(ways) % NO_WAY
        return self._urgency * (0.4 + metres / max(me.form.move, 1))

    def holding(self, places: list[tuple[str, Position]]) -> float:
        held = self.aims.holders([*places, *self._extras]) if self.aims.squares else None
        return self.signs[held[0]] * held[1] if held else 0.0

    # The whole

    def value(self, future: Future | None = None) -> float:
        """Of the world as it is now, which stands for all the ways of a `future` if given."""
        self.judged += 1
        world = self.world
        pieces = self.pieces()
        total = self._values.get(key := tuple(pieces))
        if total is None:
            total = self._values[key] = self._value_of(pieces)
        for name, drift in future.drift.items() if future else ():
            for figure in (each.figure for each in pieces if each.figure.id == name):
                total += (
                    self.signs[figure.team] * figure.form.thrift * drift * (figure.initiative > 0)
                )
        for event in world.events:
            if type(event) is Wounded and event.cause != "blow":
                total -= self.signs[world[event.fighter].team] * SCALD * event.wounds
        return self._in_the_end(world.result, total) if world.result else total

    def _in_the_end(self, result: Result, material: float) -> float:
        """A prize far above what the fighters are worth would make any long shot look good."""
        prize = _LAST_BLOW if result.reason == "defeat" else _GOAL
        if result.winner == self._team:
            return max(material, 0.0) + prize
        return min(material, 0.0) - prize if result.winner else 0.0

    def _value_of(self, pieces: list[Piece]) -> float:
        crowd, ranks = self.crowd(pieces), ranks_of(pieces)
        total = self.holding([(piece.figure.team, piece.position) for piece in pieces])
        attacked: dict[Piece, tuple[Piece, int]] = {}
        for rank, piece in enumerate(pieces):
            figure = piece.figure
            foes = [other for other in pieces if other.figure.team != figure.team]
            credit, access = self.best_prospect(piece, rank, foes, ranks, crowd, attacked)
            total += self.signs[figure.team] * piece.value + credit + self.turn_due(piece) * access
            if figure.id == self.me.id:
                total -= self.idleness(figure, piece.position, foes, access)
        return total

    def best_prospect(
        self,
        piece: Piece,
        rank: int,
        foes: list[Piece],
        ranks: dict[str, int],
        crowd: Crowd,
        attacked: dict[Piece, tuple[Piece, int]],
    ) -> tuple[float, float]:
        """What its best next attack counts for, and its best access to anybody.

        `attacked` holds each piece as the attacks before this one leave it, with their onslaught.
        A farsighted judge adds this attack to it.
        """
        best, best_access, chosen = _NO_PROSPECT, 0.0, None
        if piece in attacked:
            attacked[piece] = attacked[piece][0], 0
            piece = attacked[piece][0]
        for foe in foes:
            worn, onslaught = attacked.get(foe) or (foe, 0)
            defence = defence_at(foe.figure, rank, ranks) - onslaught
            prospect = self._prospects.get((piece, worn, defence, crowd))
            if prospect is None:
                prospect = self._prospects[piece, worn, defence, crowd] = self.menace(
                    *(piece.figure, piece.position, worn.figure, foe.position, defence, crowd),
                    foe.figure.id == self.me.id,
                )
            if prospect[0] > best[0]:
                best, chosen = prospect, foe
            if prospect[1] > best_access:
                best_access = prospect[1]
        if chosen is None:
            return 0.0, best_access
        if self.temper.farsighted and best[1] == 1:
            worn, onslaught = attacked.get(chosen) or (chosen, 0)
            attacked[chosen] = self.drained(worn, best[2]), onslaught + self.onslaught
        return best[0] * self.weight(rank, piece.figure, chosen.figure), best_access

    def drained(self, piece: Piece, drain: float) -> Piece:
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
