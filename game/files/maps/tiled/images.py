"""The images that a map names or embeds. One that cannot be read is only a warning."""

from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from game.files.io.error_location import quoted
from game.files.io.reading import is_file
from game.files.maps.image_size import measure
from game.files.maps.tiled.attributes import colour
from game.files.maps.tiled.documents import Documents
from game.files.maps.values import MapImage
from game.model.limits import IMAGE_SIDE
from game.model.message import BadInput, Message, message


class Images:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._known: dict[Path | bytes, MapImage | None] = {}
        self._counted: set[MapImage] = set()
        self.warnings: list[Message] = []

    def of(self, owner: Element, file: Path) -> MapImage | None:
        """The image of a tileset, tile or image layer that is written in `file`."""
        node = owner.find("image")
        if node is None:
            return None
        name = node.get("source", "")
        embedded = name.partition(",")[2] if name.startswith("data:") else node.findtext("data")
        source: Path | bytes = b""
        if embedded:
            name = quoted(owner.get("name") or owner.get("id", ""))
            with suppress(ValueError):
                source = b64decode(embedded)
        elif name:
            source = self._documents.find(name, file)
        else:
            return None
        if source not in self._known:
            self._known[source] = self._measured(source, name)
        image = self._known[source]
        if image is None:
            return None
        image = replace(image, colour_key=colour(node, "trans"))
        if image not in self._counted:
            self._documents.budget.spend("pixels", image.size[0] * image.size[1])
            self._counted.add(image)
        return image

    def _measured(self, source: Path | bytes, name: str) -> MapImage | None:
        if isinstance(source, Path) and not is_file(source):
            self.warnings.append(message("tiled.warn.no_image", source=name))
            return None
        if (found := measure(source)) is None:
            self.warnings.append(message("tiled.warn.bad_image", source=name))
            return None
        kind, (width, height) = found
        if max(width, height) > IMAGE_SIDE:
            raise BadInput(
                message(
                    "tiled.limit.image", source=name, width=width, height=height, limit=IMAGE_SIDE
                )
            )
        return MapImage(source, kind, (width, height))
