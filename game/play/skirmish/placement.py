"""Moving a scenario's fighters about before its battle."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.board.steps import can_stop_on
from game.files.scenario.scenario import Scenario
from game.model.grid import Square
from game.model.message import Message, message
from game.model.position import GROUND, Position


class Placement:
    """With `yards`, only the sides that have one may be moved, and only within it."""

    def __init__(self, scenario: Scenario, yards: Mapping[str, tuple[Square, ...]] = {}) -> None:
        self.scenario = self._as_given = scenario
        self.yards = yards

    @property
    def changed(self) -> bool:
        return self.scenario.setup.entrants != self._as_given.setup.entrants

    @property
    def squares(self) -> dict[str, Square]:
        """Of those who may be moved."""
        movable = (
            e for e in self.scenario.setup.entrants if not self.yards or e.side in self.yards
        )
        return {each.id: each.position.square for each in movable}

    def reset(self) -> None:
        self.scenario = self._as_given

    def fighter_at(self, square: Square) -> str | None:
        return next((name for name, at in self.squares.items() if at == square), None)

    def refusal(self, square: Square) -> Message | None:
        if self.yards and not any(square in yard for yard in self.yards.values()):
            return message("custom.outside_yard")
        stands = can_stop_on(self.scenario.setup.grid.kind_at(square), GROUND)
        return None if stands else message("custom.no_footing")

    def move(self, fighter: str, square: Square) -> None:
        """To a square that is not refused. Whoever stands there changes places with it."""
        moves = {self.fighter_at(square): self.squares[fighter], fighter: square}
        entrants = tuple(
            replace(each, position=Position(moves[each.id])) if each.id in moves else each
            for each in self.scenario.setup.entrants
        )
        self.scenario = replace(
            self.scenario, setup=replace(self.scenario.setup, entrants=entrants)
        )
