"""One battle's esper world, and the undo log of every write to it."""

from collections.abc import Iterable
from itertools import count
from typing import Any, ClassVar, NoReturn, TypeVar

import esper
from msgspec import Struct

from game.battle.ecs.view import View
from game.battle.state.components import Lineup
from game.battle.state.snapshot import COMPONENTS
from game.model.gear import Armoury
from game.model.ruleset import Ruleset
from game.model.techniques import Repertoire

C = TypeVar("C")

FIXED_IN_PLAY = frozenset({Ruleset, Armoury, Repertoire, Lineup})
"""Only an edit changes these, and then every view forgets everything."""

_serial = count(1)
_NO_BATTLE = esper.current_world


def _not_open(*_: Any, **__: Any) -> NoReturn:
    raise RuntimeError("this battle is not the one that is open: use `with battle.opened()`")


class EntityStore:
    """esper has one current world, whose entity numbers are those of every other.

    So a store that is not the current one refuses to be read, rather than read another battle.
    """

    _current: ClassVar["EntityStore | None"] = None

    def __init__(self) -> None:
        self._name = f"battle {next(_serial)}"
        self._undo_log: list[tuple[int, type[Struct], Struct | None]] = []
        self._outer: list[EntityStore | None] = []
        self._views: dict[int, View] = {}
        self._allow_reading(False)

    def _allow_reading(self, allowed: bool) -> None:
        """Swapping the readers spares each read a check of its own."""
        self.get, self.find = esper.component_for_entity, esper.try_component
        if not allowed:
            self.get = self.find = _not_open
            self._forget_all()

    def _forget_all(self) -> None:
        for view in self._views.values():
            view.forget_all()

    def __enter__(self) -> None:
        self._outer.append(EntityStore._current)
        self._switch_to(self)

    def __exit__(self, *_: object) -> None:
        self._switch_to(self._outer.pop())

    @classmethod
    def _switch_to(cls, store: "EntityStore | None") -> None:
        if store is not cls._current:
            if cls._current:
                cls._current._allow_reading(False)
            if store:
                store._allow_reading(True)
            cls._current = store
            esper.switch_world(store._name if store else _NO_BATTLE)

    def _require_open(self) -> None:
        if EntityStore._current is not self:
            _not_open()

    def delete(self) -> None:
        esper.delete_world(self._name)

    def create(self, components: Iterable[Struct] = ()) -> int:
        self._require_open()
        return esper.create_entity(*components)

    def attach(self, entity: int, view: View) -> None:
        """Every entity has one view, which is told of each write."""
        self._views[entity] = view

    def every(self, kind: type[C]) -> list[tuple[int, C]]:
        self._require_open()
        return esper.get_component(kind)

    def put(self, entity: int, component: Struct) -> None:
        kind = type(component)
        if kind not in COMPONENTS:
            raise TypeError(f"{kind.__name__} is in no snapshot, so it would not be saved")
        self._undo_log.append((entity, kind, self.find(entity, kind)))
        self._write(entity, kind, component)

    def drop(self, entity: int, kind: type[Struct]) -> None:
        if (previous := self.find(entity, kind)) is not None:
            self._undo_log.append((entity, kind, previous))
            self._write(entity, kind, None)

    def _write(self, entity: int, kind: type[Struct], component: Struct | None) -> None:
        if component is None:
            esper.remove_component(entity, kind)
        else:
            esper.add_component(entity, component)
        if kind in FIXED_IN_PLAY:
            self._forget_all()
        else:
            self._views[entity].forget(kind)

    def mark(self) -> int:
        return len(self._undo_log)

    def rollback(self, mark: int) -> None:
        self._require_open()
        while len(self._undo_log) > mark:
            self._write(*self._undo_log.pop())
