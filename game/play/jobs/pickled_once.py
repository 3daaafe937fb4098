"""An argument that many jobs share."""

import pickle
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class PickledOnce(Generic[T]):
    """A worker gets the same `value` object for every job, so its caches stay warm."""

    def __init__(self, value: T) -> None:
        self.value = value

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self.value)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self._pickled,)


@lru_cache(maxsize=1)
def _unpickle(pickled: bytes) -> PickledOnce[Any]:
    return PickledOnce(pickle.loads(pickled))
