"""What the views of entities share: each value is read once, and kept until it may have changed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Never, TypeVar

from msgspec import Struct

T = TypeVar("T")


class View:
    """Its `__dict__` holds only `derived` values, which the store tells it when to forget."""

    __slots__ = ("__dict__",)

    _readers: ClassVar[dict[type[Struct], list[str]]]

    def __init_subclass__(cls) -> None:
        cls._readers = {}
        for name, value in vars(cls).items():
            for kind in value.sources if isinstance(value, Derived) else ():
                cls._readers.setdefault(kind, []).append(name)

    def forget(self, kind: type[Struct]) -> None:
        kept = self.__dict__
        for name in self._readers.get(kind, ()):
            if name in kept:
                del kept[name]

    def forget_all(self) -> None:
        self.__dict__.clear()


class Derived(Generic[T]):
    """A `cached_property` that knows which of its entity's components it comes from."""

    def __init__(self, compute: Callable[[Any], T], sources: tuple[type[Struct], ...]) -> None:
        self._compute, self._name, self.sources = compute, compute.__name__, sources

    def __get__(self, view: View | None, owner: type[View]) -> T:
        if view is None:
            raise AttributeError(self._name)
        value = view.__dict__[self._name] = self._compute(view)
        return value

    if TYPE_CHECKING:  # at run time, a `__set__` would send every read through `__get__`

        def __set__(self, view: View, value: Never) -> None: ...


def derived(*sources: type[Struct]) -> Callable[[Callable[[Any], T]], Derived[T]]:
    """A property of these components. It may also read those that are `FIXED_IN_PLAY`."""
    return lambda compute: Derived(compute, sources)
