"""Turning what a file holds into a typed value, with errors that name the key."""

import math
import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from game.files.io.error_location import at_key, quoted, warn_at
from game.files.io.toml_reader import TomlTable
from game.files.schema.health_track import health_track_from
from game.files.schema.keywords import as_id, one_of, recognised, refuse_unused_traits
from game.model.message import BadInput, Message, message
from game.model.traits import Rating

T = TypeVar("T")

NONE = "none"

_ID_KEYS = {
    *("id", "like", "side", "team", "teams", "fighter", "by", "target", "other", "turn", "asked"),
    *("with", "item", "weapon", "armour", "carries", "mount", "specialties", "status"),
    *("figure", "setting", "winner", "refused"),
    *("technique", "techniques", "signature", "lift", "forget", "icon"),
}
"""Keys whose text is an id, and so is matched in any letter case. Any other text is kept."""

_TRACK_KEY = "health"

_NUMBER = re.compile(r"[+-]?\d{1,30}(?:[.,]\d{1,2})?")
_INT64 = range(-(2**63), 2**63)


def convert_to(value: object, kind: type[T]) -> T:
    return msgspec.convert(coerce(value, kind), kind)


def coerce(value: object, kind: object, key: str = "") -> Any:
    """The value as a clean file would have it, checked against a type: "4" becomes 4."""
    return _coerce(value, _type_info(kind), key)


def field(table: TomlTable, key: str, kind: object, default: Any = None) -> Any:
    """One coerced value of a table whose keys are already known."""
    if key not in table:
        return default
    with at_key(key):
        return coerce(table[key], kind, key)


def warn_of_empty(table: TomlTable, *keys: str) -> None:
    for key in keys:
        if isinstance(text := table.get(key), str) and not text.strip():
            warn_at(key, message("idle.empty"))


def with_known_keys(value: object, known: Collection[str], what: str = "key") -> TomlTable:
    """A table with each key spelt as it is known."""
    table: TomlTable = {}
    refuse_unused_traits(as_table(value), known)
    for typed, entry in as_table(value).items():
        key = one_of(typed, known, what)
        table[key] = _merged(key, table[key], entry) if key in table else entry
    return table


def _merged(key: str, one: object, other: object) -> object:
    """`Charge.run` and `charge.damage` are keys of one table. Archery and Thrown are one rating."""
    if key == "ranged" and all(_as_number(each) is not None for each in (one, other)):
        with at_key(key):
            return max(coerce(one, Rating), coerce(other, Rating))
    if not (isinstance(one, dict) and isinstance(other, dict)) or one.keys() & other.keys():
        raise BadInput(message("value.repeated", key=key))
    return one | other


def as_table(value: object) -> TomlTable:
    if not isinstance(value, dict):
        raise _type_error(value, message("type.table"))
    return value


def keys_of(struct: type[msgspec.Struct]) -> tuple[str, ...]:
    return struct.__struct_encode_fields__


def coerce_fields(value: object, struct: type[msgspec.Struct]) -> TomlTable:
    """Some of a struct's fields, coerced. None of them is required."""
    info = _type_info(struct)
    assert isinstance(info, inspect.StructType)
    return _coerce_fields(value, {each.encode_name: each.type for each in info.fields})


@cache
def _type_info(kind: object) -> inspect.Type:
    return inspect.type_info(kind)


def _coerce(value: object, info: inspect.Type, key: str) -> Any:
    match info:
        case inspect.Metadata():
            return _coerce(value, info.type, key)
        case inspect.UnionType():
            return _coerce_union(value, info, key)
        case inspect.StructType():
            table = _coerce_fields(value, {each.encode_name: each.type for each in info.fields})
            require(table, [each.encode_name for each in info.fields if each.required])
            return table
        case inspect.DictType():
            return _coerce_dict(value, info, key)
        case inspect.VarTupleType() if key == _TRACK_KEY:
            return _coerce_track(value)
        case inspect.TupleType() | inspect.VarTupleType() | inspect.ListType():
            return _coerce_list(value, info, key)
        case inspect.IntType() | inspect.FloatType():
            return _coerce_number(value, info)
        case inspect.BoolType() if isinstance(value, bool | str | int):
            word = {"1": "true", "0": "false"}.get(str(value).strip(), str(value))
            return one_of(word, ("true", "false")) == "true"
        case inspect.LiteralType() if isinstance(value, str):
            return one_of(value, [str(each) for each in info.values])
        case inspect.EnumType() if isinstance(value, str):
            members = {each.name.lower(): each.value for each in info.cls}
            return value if value in members.values() else members[one_of(value, members)]
        case inspect.StrType() if isinstance(value, str | int) and not isinstance(value, bool):
            return as_id(str(value)) if key in _ID_KEYS else str(value)
        case inspect.AnyType():
            return value
    raise _type_error(value, _describe_type(info))


def require(table: TomlTable, keys: Collection[str]) -> None:
    for key in keys:
        if key not in table:
            raise BadInput(message("value.missing", key=key))


def _coerce_fields(value: object, types: Mapping[str, inspect.Type]) -> TomlTable:
    table = with_known_keys(value, types)
    for key, entry in table.items():
        with at_key(key):
            table[key] = _coerce(entry, types[key], key)
    return table


def _coerce_dict(value: object, info: inspect.DictType, key: str) -> TomlTable:
    table: TomlTable = {}
    for typed, entry in as_table(value).items():
        name = _coerce(typed, info.key_type, "id")
        if name in table and name != "ranged":
            raise BadInput(message("value.repeated", key=quoted(name)))
        given = _merged(name, table[name], entry) if name in table else entry
        with at_key(name):
            table[name] = _coerce(given, info.value_type, key)
    return table


def _coerce_list(
    value: object, info: inspect.TupleType | inspect.CollectionType, key: str
) -> list[Any]:
    if isinstance(info, inspect.TupleType):
        if not isinstance(value, list) or len(value) != len(info.item_types):
            raise _type_error(value, _describe_type(info))
        return [_coerce(*pair, key) for pair in zip(value, info.item_types, strict=True)]
    if isinstance(value, str) and isinstance(info.item_type, inspect.StrType | inspect.LiteralType):
        value = [value]
    if not isinstance(value, list):
        raise _type_error(value, _describe_type(info))
    if info.min_length is not None and len(value) < info.min_length:
        raise BadInput(message("value.too_few", least=info.min_length))
    if info.max_length is not None and len(value) > info.max_length:
        raise BadInput(message("value.too_many", most=info.max_length))
    return [_coerce(each, info.item_type, key) for each in value]


def _coerce_track(value: object) -> list[int]:
    """A lone number is refused: it could be a penalty, or how many boxes there are."""
    if isinstance(value, list):
        numbers = [_as_number(each) for each in value]
        value = " ".join(
            str(int(number) if number is not None and number == int(number) else each) or '""'
            for each, number in zip(value, numbers, strict=True)
        )
    elif not isinstance(value, str) or not value.strip() or value.strip().isdigit():
        raise _type_error(value, message("type.track"))
    return list(health_track_from(value))


def _coerce_number(value: object, info: inspect.IntType | inspect.FloatType) -> int | float:
    number = _as_number(value)
    if number is None or (isinstance(info, inspect.IntType) and number != int(number)):
        raise _type_error(value, _describe_type(info))
    least = _INT64[0] if info.ge is None else info.ge
    most = _INT64[-1] if info.le is None else info.le
    if not least <= number <= most:
        raise BadInput(message("value.range", value=quoted(value), least=least, most=most))
    return int(number) if isinstance(info, inspect.IntType) else float(number)


def _as_number(value: object) -> int | float | None:
    """Text such as "1,234" is no number: it could be one of two."""
    if isinstance(value, str) and _NUMBER.fullmatch(text := value.strip().replace("−", "-")):
        return int(text) if text.lstrip("+-").isdigit() else float(text.replace(",", "."))
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def _coerce_union(value: object, info: inspect.UnionType, key: str) -> Any:
    options = [each for each in info.types if not isinstance(each, inspect.NoneType)]
    words = [w for each in options if isinstance(each, inspect.LiteralType) for w in each.values]
    says_none = isinstance(value, str) and recognised(value, (NONE,))
    takes_text = any(isinstance(each, inspect.StrType) for each in options)
    # Text that may be left out keeps its "none": `armour = "none"` is not the same as no key.
    if info.includes_none and says_none and NONE not in words and not takes_text:
        return None
    if key == _TRACK_KEY and not recognised(str(value), [str(word) for word in words]):
        return _coerce_track(value)
    options = [
        inspect.LiteralType(tuple(words)) if isinstance(each, inspect.LiteralType) else each
        for each in options
    ]
    options.sort(key=lambda option: not _looks_like(value, option))
    return _coerce(value, options[0], key)


def _looks_like(value: object, info: inspect.Type) -> bool:
    """Whether this is the member of a union that the value looks meant for."""
    match info:
        case inspect.Metadata():
            return _looks_like(value, info.type)
        case inspect.IntType() | inspect.FloatType():
            return _as_number(value) is not None
        case inspect.BoolType():
            return isinstance(value, bool) or bool(recognised(str(value), ("true", "false")))
        case inspect.TupleType() | inspect.CollectionType():
            return isinstance(value, list)
        case inspect.StructType() | inspect.DictType():
            return isinstance(value, dict)
    return isinstance(value, str) and _as_number(value) is None


def _describe_type(info: inspect.Type) -> Message:
    match info:
        case inspect.IntType():
            return message("type.whole")
        case inspect.FloatType():
            return message("type.number")
        case inspect.BoolType():
            return message("type.boolean")
        case inspect.TupleType():
            return message("type.fixed", count=len(info.item_types))
        case inspect.CollectionType():
            return message("type.list")
        case inspect.LiteralType():
            return message("type.choice", choices=info.values)
    return message("type.text")


def _type_error(value: object, wanted: Message) -> BadInput:
    return BadInput(message("value.wrong", wanted=wanted, value=quoted(value)))


def check_format(table: TomlTable, newest: int = 1) -> None:
    """A file with no `format` is of the first."""
    version = field(table, "format", int, 1)
    if not 1 <= version <= newest:
        raise BadInput(message("file.format", found=version, newest=newest))


def resolve_ids(
    fields: TomlTable, keys: tuple[str, ...], known: Collection[str], what: str
) -> None:
    """Replace what these keys hold with the known ids that are meant."""
    for key in keys:
        if fields.get(key) is not None:
            with at_key(key):
                fields[key] = one_of(fields[key], known, what)
