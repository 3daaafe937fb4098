"""Checked values out of an element's attributes and custom properties."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from game.files.io.error_location import quoted
from game.files.maps.tiled.budget import NUMBER
from game.files.maps.values import Colour
from game.model.message import BadInput, message

_COLOUR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})")
_BOOLEANS = {"1": True, "true": True, "0": False, "false": False}


def folded(text: str) -> str:
    return text.strip().casefold()


def to_number(text: str, key: str, least: float = -NUMBER, most: float = NUMBER) -> float:
    try:
        value = float(text)
    except ValueError:
        raise BadInput(message("tiled.not_number", key=key, value=quoted(text))) from None
    if not least <= value <= most:  # NaN fails this too
        raise BadInput(message("tiled.range", key=key, value=quoted(text), least=least, most=most))
    return value


def number(node: Element, key: str, default: float = 0) -> float:
    text = node.get(key)
    return to_number(text, key) if text else default


def integer(
    node: Element, key: str, default: int | None = None, least: int = 0, most: int = NUMBER
) -> int:
    """Without a default, the attribute is required."""
    text = node.get(key)
    if not text:
        if default is None:
            raise BadInput(message("tiled.lacks", element=node.tag, key=key))
        return default
    value = to_number(text, key, least, most)
    if not value.is_integer():
        raise BadInput(message("tiled.not_whole", key=key, value=quoted(text)))
    return int(value)


def fraction(node: Element, key: str) -> float:
    return min(max(number(node, key, 1), 0), 1)


def choice(node: Element, key: str, options: Sequence[str]) -> str:
    """The first option is the default."""
    word = folded(node.get(key, "")) or options[0]
    if word not in options:
        known = tuple(filter(None, options))
        raise BadInput(message("tiled.not_option", key=key, value=quoted(word), options=known))
    return word


def boolean(node: Element, key: str, default: bool = False) -> bool:
    return _BOOLEANS[choice(node, key, list(_BOOLEANS))] if node.get(key) else default


def colour(node: Element, key: str) -> Colour | None:
    """Tiled writes #RRGGBB or #AARRGGBB, and ignores anything else."""
    found = _COLOUR.fullmatch(folded(node.get(key, "")))
    if not found:
        return None
    red, green, blue = bytes.fromhex(found[2])
    return red, green, blue, int(found[1] or "ff", 16)


def is_true(custom: Mapping[str, str], key: str) -> bool:
    return folded(custom.get(key, "")) in ("true", "1")


def class_of(node: Element) -> str:
    return folded(node.get("class", "")) or folded(node.get("type", ""))


def properties(node: Element) -> dict[str, str]:
    """Plain custom properties by folded name. The game uses no classes or lists."""
    return {
        folded(each.get("name", "")): each.get("value", each.text or "").strip()
        for each in node.iterfind("properties/property")
        if each.get("type") not in ("class", "list")
    }
