"""Saying where in a file something went wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.model.message import BadInput, Message, message

_LONGEST_QUOTED = 60


def quoted(value: object) -> str:
    """What the user wrote, cut to a length that fits in a message."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"


@contextmanager
def located(file: Path | None = None, place: Message | str | None = None) -> Iterator[None]:
    """Errors inside come from here, unless they already name another file."""
    try:
        yield
    except BadInput as error:
        if error.file:
            raise
        raise error.within(file, place) from None


@contextmanager
def in_entry(table: str, number: int, label: object = None) -> Iterator[None]:
    """Errors inside are about one of a file's `[[table]]` entries, counted from 1."""
    code = "place.labelled" if isinstance(label, str) else "place.entry"
    try:
        yield
    except BadInput as error:
        if error.file:
            raise
        entry = message(code, table=table, number=number, label=quoted(label))
        place = message("place.within", outer=entry, inner=error.place) if error.place else entry
        raise BadInput(error.cause, place=place) from None


@contextmanager
def at_key(key: str) -> Iterator[None]:
    """Errors inside are about this key. Nested keys join with dots."""
    try:
        yield
    except BadInput as error:
        inner = error.place
        if error.file:
            raise
        if isinstance(inner, Message) and inner.code == "place.key":
            key = f"{key}.{inner.facts['key']}"
        raise BadInput(error.cause, place=message("place.key", key=quoted(key))) from None
