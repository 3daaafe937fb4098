"""The lab's board, on which a tool may take the pointer and the keys before the squares do."""

from game.ui.board import BoardView, InputMode
from game.ui.kit import PointerEvent


class DirectInputMode(InputMode):
    def on_pointer(self, event: PointerEvent) -> bool | None:
        """Whether anything changed, or None to leave the event to the board."""
        return None

    def on_key(self, key: str) -> bool:
        """Whether it used the key."""
        return False


class LabBoardView(BoardView):
    def _on_pointer(self, event: PointerEvent) -> bool:
        changed = self.mode.on_pointer(event) if isinstance(self.mode, DirectInputMode) else None
        if changed is None:
            return super()._on_pointer(event)
        self.keyboard_cursor = False
        return self._point(None) or changed

    def _on_key(self, key: str) -> bool:
        used = isinstance(self.mode, DirectInputMode) and self.mode.on_key(key)
        return used or super()._on_key(key)
