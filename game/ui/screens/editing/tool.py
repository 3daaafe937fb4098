"""The base class of the tools that edit the board."""

from collections.abc import Iterable, Iterator

from game.battle import edits
from game.model.grid import Square
from game.ui.board import BOARD, Ghost, InputMode, Mark, Reticle, look_of
from game.ui.kit import Child, PointerEvent, theme
from game.ui.screens.editing.editor import Editor


class Tool(InputMode):
    """By default a tool lets a fighter be dragged anywhere; `held` is the one being moved."""

    icon: str
    first_focus = BOARD
    shapes_ground = False

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.held: str | None = None

    def name(self) -> str:
        raise NotImplementedError

    def hint(self) -> str:
        raise NotImplementedError

    def on_select(self) -> None:
        """Called when it becomes the active tool."""

    def palette(self) -> Iterable[Child]:
        return ()

    def on_pointer(self, event: PointerEvent) -> bool | None:
        """Whether anything changed, or None to leave the event to the board."""
        return None

    def on_key(self, key: str) -> bool:
        """Whether it used the key."""
        return False

    def cancel(self) -> bool:
        """Returns whether there was an operation to cancel."""
        held, self.held = self.held, None
        return held is not None

    def occupant(self, square: Square) -> str | None:
        return self.editor.picker.planner.occupants.get(square)

    def grab(self, square: Square) -> bool:
        self.held = self.occupant(square)
        return self.held is not None

    def drop(self, square: Square | None) -> None:
        held, self.held = self.held, None
        if held and square and self.occupant(square) != held:
            self.editor.edit(edits.Place(fighter=held, at=square))

    def right_click(self, square: Square) -> None:
        if fighter := self.occupant(square):
            self.editor.inspect(fighter)

    def marks(self) -> Iterator[Mark]:
        state, pointed = self.editor.state, self.editor.board.pointed
        held = next((each for each in state.fighters if each.id == self.held), None)
        if held and held.position:
            yield Reticle(held.position.square, theme.GOLD)
        if held and pointed:
            yield Ghost(pointed, look_of(state, held))
