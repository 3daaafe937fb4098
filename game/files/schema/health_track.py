"""A health track as a character sheet writes it: `-0 -1 -1 -2 -2 -4 Inc`."""

import re

from game.files.io.error_location import quoted
from game.model.message import BadInput, message
from game.model.traits import MAX_BOXES, MAX_RATING

_DASHES = re.compile("[\u2010-\u2015\u2212\ufe63\uff0d]")
_SEPARATORS = re.compile(r"[\s,;/|]+|(?=-)")
_AROUND_COUNT = re.compile(r"\s*\(?\s*[x×*]\s*(\d+)\s*\)?", re.IGNORECASE)
_BOXES = re.compile(r"[-+]?(?P<penalty>\d{1,9})(?:x(?P<count>[1-9]\d{0,2}))?")
_INCAPACITATED = re.compile(r"i|inc|incap|incapacit(?:ated|ato|ata)", re.IGNORECASE)


def health_track_from(text: str) -> tuple[int, ...]:
    """The penalty of each box, without its sign. `-1x2` is two boxes. Raises `BadInput`."""
    plain = _AROUND_COUNT.sub(r"x\1 ", _DASHES.sub("-", " ".join(text.split())))
    words = [word for word in _SEPARATORS.split(plain.strip("[]. ")) if word]
    # Being out comes after the last box, and is no box itself.
    if words and _INCAPACITATED.fullmatch(words[-1]):
        words.pop()
    track: list[int] = []
    for word in words:
        track += _boxes(word)
        if len(track) > MAX_BOXES:
            raise BadInput(message("track.too_long", most=MAX_BOXES))
    return tuple(track)


def _boxes(word: str) -> list[int]:
    if _INCAPACITATED.fullmatch(word.rstrip(".")):
        raise BadInput(message("track.out_early", word=word))
    boxes = _BOXES.fullmatch(word)
    if not boxes or int(boxes["penalty"]) > MAX_RATING:
        raise BadInput(message("track.no_box", word=quoted(word), most=MAX_RATING))
    return [int(boxes["penalty"])] * int(boxes["count"] or 1)
