"""The only writer of components, which remembers what each write replaced."""

import esper
from msgspec import Struct


class Journal:
    def __init__(self) -> None:
        self._replaced: list[tuple[int, type[Struct], Struct | None]] = []

    def put(self, entity: int, component: Struct) -> None:
        kind = type(component)
        self._replaced.append((entity, kind, esper.try_component(entity, kind)))
        esper.add_component(entity, component)

    def drop(self, entity: int, kind: type[Struct]) -> None:
        if esper.has_component(entity, kind):
            self._replaced.append((entity, kind, esper.remove_component(entity, kind)))

    def mark(self) -> int:
        return len(self._replaced)

    def rollback(self, mark: int) -> None:
        while len(self._replaced) > mark:
            entity, kind, previous = self._replaced.pop()
            if previous is None:
                esper.remove_component(entity, kind)
            else:
                esper.add_component(entity, previous)
