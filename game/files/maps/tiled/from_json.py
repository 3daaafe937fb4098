"""Tiled's JSON formats, old and new, as the element trees of their XML equivalents."""

from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game.files.io.error_location import quoted
from game.files.maps.tiled.attributes import folded
from game.model.message import BadInput, message

# Element.extend is always given a list: it would turn an error in a generator into a TypeError.

_JsonObject = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_IMAGE_KEYS = {
    "image": "source",
    "imagewidth": "width",
    "imageheight": "height",
    "transparentcolor": "trans",
}
_REQUIRED_KEYS = {"map": "layers", "tileset": "tilewidth", "template": "object"}


def json_to_element(document: object, kind: str) -> Element:
    """Old files do not say what they are, and are taken for `kind` if they look like one."""
    if not isinstance(document, dict):
        return Element("JSON")
    declared = folded(str(document.get("type", kind)))
    if declared != kind:
        return Element(declared)
    if _REQUIRED_KEYS[kind] not in document:
        raise BadInput(message("tiled.lacks", element=kind, key=_REQUIRED_KEYS[kind]))
    return {"map": _map, "tileset": _tileset, "template": _template}[kind](document)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _wrong_shape(key: str) -> BadInput:
    return BadInput(message("tiled.wrong_shape", key=key))


def _table(value: object, key: str) -> _JsonObject:
    if not isinstance(value, dict):
        raise _wrong_shape(key)
    return value


def _tables(owner: _JsonObject, key: str) -> list[_JsonObject]:
    found = owner.get(key) or []
    if not isinstance(found, list):
        raise _wrong_shape(key)
    return [_table(each, key) for each in found]


def _element(tag: str, table: _JsonObject) -> Element:
    plain = {k: _text(v) for k, v in table.items() if isinstance(v, str | int | float)}
    node = Element(tag, plain)
    if listed := table.get("properties"):
        # Before Tiled 1.2, properties were a table of names and values.
        old = isinstance(listed, dict)
        pairs = [{"name": k, "value": v} for k, v in listed.items()] if old else None
        SubElement(node, "properties").extend(
            [_element("property", each) for each in pairs or _tables(table, "properties")]
        )
    if table.get("image"):
        SubElement(node, "image", {xml: plain.get(key, "") for key, xml in _IMAGE_KEYS.items()})
    return node


def _map(table: _JsonObject) -> Element:
    node = _element("map", table)
    node.attrib.pop("type", None)
    node.extend([_tileset(each) for each in _tables(table, "tilesets")])
    node.extend([_layer(each) for each in _tables(table, "layers")])
    return node


def _template(table: _JsonObject) -> Element:
    node = Element("template")
    if "tileset" in table:
        node.append(_tileset(_table(table["tileset"], "tileset")))
    node.append(_object(_table(table["object"], "object")))
    return node


def _tileset(table: _JsonObject) -> Element:
    node = _element("tileset", table)
    if offset := table.get("tileoffset"):
        node.append(_element("tileoffset", _table(offset, "tileoffset")))
    for tile in _tiles(table):
        child = _element("tile", tile)
        frames = [_element("frame", frame) for frame in _tables(tile, "animation")]
        SubElement(child, "animation").extend(frames)
        with suppress(BadInput):  # collision shapes are another game's, and stop nothing
            shapes = _tables(_table(tile.get("objectgroup", {}), "objectgroup"), "objects")
            SubElement(child, "objectgroup").extend([_object(each) for each in shapes])
        node.append(child)
    return node


def _tiles(tileset: _JsonObject) -> list[_JsonObject]:
    """Before Tiled 1.2, tiles and their properties were two tables, keyed by id."""
    if isinstance(tileset.get("tiles"), list):
        return _tables(tileset, "tiles")
    tiles = _table(tileset.get("tiles") or {}, "tiles")
    properties = _table(tileset.get("tileproperties") or {}, "tileproperties")
    return [
        {**_table(tiles.get(key, {}), "tiles"), "id": key, "properties": properties.get(key)}
        for key in tiles | properties
    ]


def _layer(table: _JsonObject) -> Element:
    kind = folded(str(table.get("type", "")))
    if kind not in _LAYER_TAGS:
        known = tuple(_LAYER_TAGS)
        raise BadInput(
            message("tiled.not_option", key="type", value=quoted(kind), options=known),
            place=message("tiled.at.layer", name=quoted(str(table.get("name", "")))),
        )
    node = _element(_LAYER_TAGS[kind], table)
    node.attrib.pop("type", None)
    node.extend([_layer(each) for each in _tables(table, "layers")])
    node.extend([_object(each) for each in _tables(table, "objects")])
    if kind == "tilelayer":
        data = SubElement(node, "data", encoding=node.get("encoding") or "csv")
        data.set("compression", node.get("compression", ""))
        data.text = _cells(table)
        for chunk in _tables(table, "chunks"):
            data.append(_element("chunk", chunk))
            data[-1].text = _cells(chunk)
    return node


def _cells(table: _JsonObject) -> str:
    data = table.get("data") or ""
    return ",".join(map(str, data)) if isinstance(data, list) else str(data)


def _object(table: _JsonObject) -> Element:
    node = _element("object", table)
    node.extend([Element(s) for s in ("ellipse", "capsule", "point", "text") if table.get(s)])
    for shape in ("polygon", "polyline"):
        if table.get(shape) is not None:
            corners = (f"{each.get('x')},{each.get('y')}" for each in _tables(table, shape))
            SubElement(node, shape, points=" ".join(corners))
    return node
