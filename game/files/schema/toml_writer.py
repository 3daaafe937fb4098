"""TOML as a person would write it: one line to a key, however deep its value."""

import tomli_w

from game.files.io.toml_reader import TomlTable
from game.files.schema.coerce import NONE


def format_table(header: str, table: TomlTable) -> str:
    lines = (f"{_key(key)} = {_value(value)}" for key, value in table.items())
    return "\n".join([*filter(None, [header]), *lines])


def format_dotted_table(header: str, table: TomlTable) -> str:
    """Tables inside it become dotted keys, as in `prone.dice = 2`."""
    return "\n".join([*filter(None, [header]), *_dotted(table, "")])


def format_header(*keys: str) -> str:
    return f"[{'.'.join(map(_key, keys))}]"


def format_inline_table(key: str, table: TomlTable) -> str:
    return f"{_key(key)} = {{ {', '.join(_dotted(table, ''))} }}"


def _dotted(table: TomlTable, prefix: str) -> list[str]:
    pairs = []
    for key, value in table.items():
        if isinstance(value, dict) and value:
            pairs += _dotted(value, f"{prefix}{_key(key)}.")
        else:
            pairs.append(f"{prefix}{_key(key)} = {_value(value)}")
    return pairs


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _value(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return tomli_w.dumps({"k": NONE if value is None else value}).removeprefix("k = ").rstrip("\n")
