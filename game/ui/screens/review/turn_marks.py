"""A turn on the board: where it goes and what it aims at, as played and as it might have been."""

from collections.abc import Iterator, Sequence

from game.battle.actions.dash import Dash
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState
from game.model.grid import Square
from game.ui.board import Arc, Ghost, Mark, Reticle, Tag, Trail, look_of
from game.ui.kit import theme

PLAYED, BETTER = theme.WARNING, theme.GOOD


def turn_marks(
    state: BattleState, commands: Sequence[Command], label: str, colour: theme.Color
) -> Iterator[Mark]:
    """The better turn is drawn thinner, so that both show where they share a way."""
    decider = state.decider
    assert decider and decider.position
    stops, aimed = [decider.position.square], None
    for command in commands:
        if isinstance(command, Dash):
            stops.append(command.to)
        elif (square := _square_aimed_at(state, command)) and square != stops[-1]:
            yield Arc(stops[-1], square, colour, lobbed=colour == BETTER)
            yield Reticle(square, colour)
            aimed = square
    if stops[1:]:
        yield Trail(tuple(stops), colour, 0.06 if colour == BETTER else 0.1)
        yield Ghost(stops[-1], look_of(state, decider), decider.position.height)
    yield Tag(stops[-1] if stops[1:] or not aimed else aimed, label, colour)


def squares_of(state: BattleState, commands: Sequence[Command]) -> list[Square]:
    return [square for each in commands if (square := _square_aimed_at(state, each))]


def _square_aimed_at(state: BattleState, command: Command) -> Square | None:
    if isinstance(aim := command.aim, str):
        position = state[aim].position
        return position.square if position else None
    return aim
