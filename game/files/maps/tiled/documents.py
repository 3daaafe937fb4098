"""Finding the files of a map, and reading each, XML or JSON, into an element tree."""

import json
import re
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml import ElementTree as GuardedTree

from game.files.io.case_insensitive import CaseInsensitiveFinder
from game.files.io.encoding import decode_text
from game.files.io.error_location import located, quoted
from game.files.io.reading import file_size, is_file, read_bytes
from game.files.maps.tiled.budget import TOTALS, Budget
from game.files.maps.tiled.from_json import json_to_element
from game.model.message import BadInput, Message, message

_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["']([\w.-]+)""")
_XML_SUFFIXES = (".tmx", ".tsx", ".tx", ".xml")
_LONGEST_PATH = 4096
_SAVE_KEYS = {"game", "state", "steps"}


class Documents:
    """The files of one map."""

    def __init__(self) -> None:
        self.budget = Budget()
        self._sources: dict[Path, None] = {}
        self._finder = CaseInsensitiveFinder()
        self._found: dict[tuple[str, Path], Path] = {}

    @property
    def sources(self) -> tuple[Path, ...]:
        return tuple(self._sources)

    def find(self, reference: str, referrer: Path) -> Path:
        """The file that `referrer` names, as Windows would find it. It may not exist."""
        if (reference, referrer) not in self._found:
            written = reference[:_LONGEST_PATH].replace("\\", "/").replace("\0", "\ufffd")
            path = referrer.parent / written
            with suppress(OSError, ValueError, RuntimeError):
                path = (path if path.exists() else self._finder.find(path.resolve())).resolve()
            self._found[reference, referrer] = path
            self._sources[path] = None
        return self._found[reference, referrer]

    def linked(self, reference: str, referrer: Path, kind: str) -> Path:
        """As `find`, for a tileset or template, without which the map cannot be used."""
        path = self.find(reference, referrer)
        if not is_file(path):
            raise BadInput(message(f"tiled.no_{kind}", source=reference[:_LONGEST_PATH]))
        return path

    def read(self, path: Path, kind: str) -> Element:
        """The root of a `map`, `tileset` or `template`. The contents decide the format."""
        with located(path):
            text = self._text_of(path).lstrip("\ufeff \t\r\n")
            if not text:
                raise BadInput(message("tiled.empty_file"))
            self.budget.spend("elements", sum(map(text.count, "<{[")))
            is_xml = text[0] == "<" or (text[0] not in "{[" and path.suffix in _XML_SUFFIXES)
            root = _parse_xml(text) if is_xml else _parse_json(text, kind)
            if root.tag != kind:
                cause = message(f"tiled.not_{kind}", found=quoted(root.tag))
                raise BadInput(message("no_map", what=cause) if kind == "map" else cause)
            return root

    def _text_of(self, path: Path) -> str:
        self.budget.spend("bytes", file_size(path))
        data = read_bytes(path, TOTALS["bytes"])
        self._sources[path.resolve()] = None
        declared = _DECLARED_ENCODING.match(data[:200])
        return decode_text(data, declared[1].decode() if declared else None, lenient=True)


def _line(line: int, column: int) -> Message:
    return message("tiled.at.line", line=line, column=column)


def _parse_xml(text: str) -> Element:
    # Only a DOCTYPE can declare anything, and the guarded parser is five times slower.
    parse = GuardedTree.fromstring if "<!DOCTYPE" in text else ElementTree.fromstring
    try:
        if "<!ATTLIST" in text:  # default attributes multiply just as entities do
            raise DefusedXmlException
        return parse(text)
    except DefusedXmlException:
        raise BadInput(message("tiled.entities")) from None
    except ElementTree.ParseError as error:
        line, column = error.position
        cause = message("tiled.bad_xml", reason=str(error).partition(":")[0])
        raise BadInput(cause, place=_line(line, column + 1)) from None
    except ValueError as error:
        raise BadInput(message("tiled.bad_xml", reason=quoted(str(error)))) from None


def _plain_number(text: str) -> float:
    """Some tools write every number with a point, tile ids too."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _parse_json(text: str, kind: str) -> Element:
    try:
        document = json.loads(text, parse_float=_plain_number)
        if isinstance(document, dict) and document.keys() >= _SAVE_KEYS:
            raise BadInput(message("tiled.is_save"))
        return json_to_element(document, kind)
    except json.JSONDecodeError as error:
        cause = message("tiled.bad_json", reason=error.msg)
        raise BadInput(cause, place=_line(error.lineno, error.colno)) from None
    except ValueError as error:  # a number of thousands of digits
        raise BadInput(message("tiled.bad_json", reason=quoted(str(error)))) from None
    except RecursionError:
        raise BadInput(message("tiled.too_deep")) from None
