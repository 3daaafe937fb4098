"""Saying where in a file something went wrong."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from game.files.io.warnings import warn, warning_handler
from game.model.message import BadInput, Message, message

_LONGEST_QUOTED = 60


def quoted(value: object) -> str:
    """What the user wrote, cut to a length that fits in a message."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"


def located(
    file: Path | None = None, place: Message | str | None = None
) -> AbstractContextManager[None]:
    """Errors and warnings inside come from here, unless they already name another file."""
    return _relocating(lambda error: error.within(file, place))


def in_entry(table: str, number: int, label: object = None) -> AbstractContextManager[None]:
    """Those inside are about one of a file's `[[table]]` entries, counted from 1."""

    def relocate(error: BadInput) -> BadInput:
        code = "place.labelled" if isinstance(label, str) else "place.entry"
        entry = message(code, table=table, number=number, label=quoted(label))
        place = message("place.within", outer=entry, inner=error.place) if error.place else entry
        return BadInput(error.cause, place=place)

    return _relocating(relocate)


def at_key(key: str) -> AbstractContextManager[None]:
    """Those inside are about this key. Nested keys join with dots."""

    def relocate(error: BadInput) -> BadInput:
        inner, path = error.place, key
        if isinstance(inner, Message) and inner.code == "place.key":
            path = f"{key}.{inner.facts['key']}"
        return BadInput(error.cause, place=message("place.key", key=quoted(path)))

    return _relocating(relocate)


def warn_at(key: str, cause: Message) -> None:
    with at_key(key):
        warn(cause)


@contextmanager
def _relocating(relocate: Callable[[BadInput], BadInput]) -> Iterator[None]:
    outer = warning_handler.get()
    token = warning_handler.set(lambda found: outer([w if w.file else relocate(w) for w in found]))
    try:
        yield
    except BadInput as error:
        if error.file:
            raise
        raise relocate(error) from None
    finally:
        warning_handler.reset(token)
