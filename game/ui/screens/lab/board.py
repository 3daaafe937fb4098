"""The lab's board, on which a tool may take the pointer and the keys before the squares do."""

from game.ui.board import BoardView
from game.ui.kit import PointerEvent
from game.ui.screens.editing.tool import Tool


class LabBoardView(BoardView):
    def _on_pointer(self, event: PointerEvent) -> bool:
        changed = self.mode.on_pointer(event) if isinstance(self.mode, Tool) else None
        if changed is None:
            return super()._on_pointer(event)
        self.keyboard_cursor = False
        return self._point(None) or changed

    def _on_key(self, key: str) -> bool:
        used = isinstance(self.mode, Tool) and self.mode.on_key(key)
        return used or super()._on_key(key)
