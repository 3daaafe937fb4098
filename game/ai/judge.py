"""How good a position is for one fighter's team, once that fighter's turn is over.

It is the worth of each side's fighters, with what each stands to gain from its next attack.
"""

from game.ai.figures import TURN, Figure
from game.ai.gains import SCALD
from game.ai.ground import Crowd
from game.ai.menace import Menace, Prospect
from game.ai.scene import Piece, Scene, defence_at, ranks_of
from game.ai.tempers import Temper
from game.battle.components import Result
from game.battle.events import Wounded
from game.battle.fighter import Fighter
from game.battle.futures import Future
from game.battle.world import World
from game.board.distances import NO_WAY
from game.model.position import Position
from game.model.sections import AttackRules
from game.rules.initiative import is_crashed

_LAST_BLOW, _GOAL = 20.0, 120.0
"""What a victory adds to the worth of those who are left."""
_FIRST_TO_GO = 0.65
"""How much of its prospect the next fighter to go is credited with."""
_EACH_LATER = 0.82
_LEAST = 0.25
_NO_PROSPECT: Prospect = 0.0, 0.0, 0.0
_IDLE_TURN = 0.6 * TURN
"""The least that it costs to be a turn from the fight while enemies are attacking."""
_IN_THE_THICK = 0.4
"""The share of its impatience that is left while statuses show that blows are being struck."""
_RIVALS = 0.7
"""What an enemy counts for when it has other enemies too."""


class Judge:
    """Lasts for one decision. `judged` counts the positions that it has valued."""

    def __init__(self, world: World, me: Fighter, temper: Temper) -> None:
        self.world, self.me, self.temper = world, me, temper
        self.scene = scene = Scene(world, me, temper.scene)
        self.aims, self.ground, self.gains = scene.aims, scene.ground, scene.gains
        self.menace = Menace(self.gains, self.ground, temper.crafty)
        self.judged = 0
        self.onslaught = world.rules[AttackRules].onslaught
        self._team = me.team
        against = -1.0 if len({each.team for each in world.standing()}) <= 2 else -_RIVALS
        self._signs = {each.team: against for each in world.fighters()} | {me.team: 1.0}
        quiet = not any(fighter.statuses for fighter in scene.cast)
        impatience = world.order.round * (1.0 if quiet else _IN_THE_THICK)
        self.zeal = temper.zeal * impatience * self.aims.zeal(me.id, self._team)
        self._values: dict[tuple[Piece, ...], float] = {}
        self._prospects: dict[tuple[Piece, Piece, int, Crowd], Prospect] = {}
        idle_turn = _IDLE_TURN * self.aims.zeal(me.id, self._team) if self._under_attack() else 0
        self._urgency = max(self.zeal, idle_turn)
        pieces = scene.pieces()
        worth = sum(piece.value for piece in pieces if piece.figure.team == self._team)
        self._outset = max(worth, self._value_of(pieces), 0.0)

    def _under_attack(self) -> bool:
        """Whether an enemy has somebody to strike, so that waiting loses turns."""
        pieces = self.scene.pieces()
        crowd, ranks = self.scene.crowd(pieces), ranks_of(pieces)
        ours = [piece for piece in pieces if piece.figure.team == self._team]
        foes = (piece for piece in pieces if piece not in ours)
        return any(self.best_prospect(foe, 0, ours, ranks, crowd, {})[1] == 1 for foe in foes)

    # The parts of a position's value

    def weight(self, rank: int, by: Figure, target: Figure) -> float:
        """What a prospect counts for: above 0 if it is my team's, below if it is against it."""
        stake = (self._signs[by.team] - self._signs[target.team]) / 2
        credit = max(_FIRST_TO_GO * _EACH_LATER**rank, _LEAST)
        return credit * (stake if stake > 0 else stake * self.temper.caution)

    def turn_due(self, piece: Piece) -> float:
        """What its turn of this round counts for, if it has somebody to strike."""
        sign = self._signs[piece.figure.team]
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
        held = self.aims.holders([*places, *self.scene.extras]) if self.aims.squares else None
        return self._signs[held[0]] * held[1] if held else 0.0

    # The whole

    def value(self, future: Future | None = None) -> float:
        """Of the world as it is now, which stands for all the ways of a `future` if given."""
        self.judged += 1
        world = self.world
        pieces = self.scene.pieces()
        total = self._values.get(key := tuple(pieces))
        if total is None:
            total = self._values[key] = self._value_of(pieces)
        for name, drift in future.drift.items() if future else ():
            for figure in (each.figure for each in pieces if each.figure.id == name):
                if not is_crashed(figure.initiative):
                    total += self._signs[figure.team] * figure.thrift * drift
        for event in world.events:
            if type(event) is Wounded and event.cause != "blow":
                total -= self._signs[world[event.fighter].team] * SCALD * event.wounds
        return self._in_the_end(world.result, total) if world.result else total

    def _in_the_end(self, result: Result, material: float) -> float:
        """A prize far above what the fighters are worth would make any long shot look good.

        But the Initiative that buys a victory is no loss, so that counts from where things stood.
        """
        prize = _LAST_BLOW if result.reason == "defeat" else _GOAL
        if result.winner == self._team:
            return max(material, self._outset) + prize
        return min(material, 0.0) - prize if result.winner else 0.0

    def _value_of(self, pieces: list[Piece]) -> float:
        crowd, ranks = self.scene.crowd(pieces), ranks_of(pieces)
        total = self.holding([(piece.figure.team, piece.position) for piece in pieces])
        attacked: dict[Piece, tuple[Piece, int]] = {}
        for rank, piece in enumerate(pieces):
            figure = piece.figure
            foes = [other for other in pieces if other.figure.team != figure.team]
            credit, access = self.best_prospect(piece, rank, foes, ranks, crowd, attacked)
            total += self._signs[figure.team] * piece.value + credit + self.turn_due(piece) * access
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
            attacked[chosen] = self.scene.drained(worn, best[2]), onslaught + self.onslaught
        return best[0] * self.weight(rank, piece.figure, chosen.figure), best_access
