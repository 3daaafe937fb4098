"""The base class of the lab's tools, and the naming of the fighters that they create."""

from collections.abc import Iterable, Iterator

from game.battle import edits
from game.files.content.writer import id_for
from game.model.grid import Square
from game.text.say import translate_name
from game.ui.board import BOARD, Ghost, Mark, Reticle, look_of
from game.ui.kit import Child, theme
from game.ui.screens.lab.board import DirectInputMode
from game.ui.screens.lab.model import LabModel


class Tool(DirectInputMode):
    """By default a tool lets a fighter be dragged anywhere; `held` is the one being moved."""

    icon: str
    first_focus = BOARD
    shapes_ground = False

    def __init__(self, model: LabModel) -> None:
        self.model = model
        self.held: str | None = None

    def name(self) -> str:
        raise NotImplementedError

    def hint(self) -> str:
        raise NotImplementedError

    def on_select(self) -> None:
        """Called when it becomes the active tool."""

    def palette(self) -> Iterable[Child]:
        return ()

    def cancel(self) -> bool:
        """Returns whether there was an operation to cancel."""
        held, self.held = self.held, None
        return held is not None

    def occupant(self, square: Square) -> str | None:
        return self.model.picker.planner.occupants.get(square)

    def grab(self, square: Square) -> bool:
        self.held = self.occupant(square)
        return self.held is not None

    def drop(self, square: Square | None) -> None:
        held, self.held = self.held, None
        if held and square and self.occupant(square) != held:
            self.model.edit(edits.Place(fighter=held, at=square))

    def right_click(self, square: Square) -> None:
        if fighter := self.occupant(square):
            self.model.inspect(fighter)

    def marks(self) -> Iterator[Mark]:
        state, pointed = self.model.state, self.model.board.pointed
        held = next((each for each in state.fighters if each.id == self.held), None)
        if held and held.position:
            yield Reticle(held.position.square, theme.GOLD)
        if held and pointed:
            yield Ghost(pointed, look_of(state, held))


def unused_id_and_name(model: LabModel, name: str) -> tuple[str, str]:
    """An id and a name that nobody has: the second ogre is "Ogre 2"."""
    fighters, stem = model.state.fighters, name.rstrip("0123456789 ") or name
    taken = {each.identity.name for each in fighters}
    numbered = (f"{translate_name(stem)} {number}" for number in range(2, len(taken) + 3))
    free = next(each for each in (stem, *numbered) if each not in taken)
    return id_for(stem, [each.id for each in fighters]), free
