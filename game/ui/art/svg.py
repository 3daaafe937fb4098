"""Composes pictures from the named groups of the SVG files in assets/art."""

import io
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

import pygame
from pygame import Surface

from game.resources import ASSETS

ART = ASSETS / "art"
INK = "#241826"
_LIBRARIES = ("bodies", "figures", "gear", "mounts", "marks")


class ViewBox(NamedTuple):
    """The square of the drawing that a picture shows."""

    x: float
    y: float
    width: float


@cache
def parts() -> dict[str, Element]:
    return {
        group.attrib["id"]: group
        for library in _LIBRARIES
        for group in fromstring((ART / f"{library}.svg").read_bytes())
    }


@cache
def ids_with_art(kind: str) -> tuple[str, ...]:
    """The ids that have art of their own: `kind` is figure, item, mount or effect."""
    prefix = f"{kind}-"
    return tuple(name.removeprefix(prefix) for name in parts() if name.startswith(prefix))


@cache
def _materials() -> str:
    text = (ART / "materials.svg").read_text(encoding="utf-8")
    return text[text.index("<linearGradient") : text.index("</svg>")]


def compose(name: str, slots: Mapping[str, str] = {}, hidden: frozenset[str] = frozenset()) -> str:
    """A part as plain SVG, since the rasteriser knows no `<use>`.

    `slots` holds SVG for the names that are not parts; classes in `hidden` are left out.
    """

    def flattened(element: Element) -> Iterator[str]:
        if element.get("class") in hidden:
            return
        tag = element.tag.rpartition("}")[2]
        target = element.get("href", "#")[1:]
        attributes = " ".join(f'{key}="{value}"' for key, value in element.items())
        if tag not in ("g", "use"):
            yield f"<{tag} {attributes}/>"
            return
        yield f"<g {attributes}>"
        if target in parts():
            yield from flattened(parts()[target])
        yield slots.get(target, "")
        for child in element:
            yield from flattened(child)
        yield "</g>"

    return "".join(flattened(parts()[name]))


def transformed(drawing: str, transform: str) -> str:
    return f'<g transform="{transform}">{drawing}</g>'


def rasterised(document: str) -> Surface:
    loaded = pygame.image.load(io.BytesIO(document.encode()), "picture.svg")
    return loaded.convert(Surface((1, 1), pygame.SRCALPHA))


def render(drawing: str, view: ViewBox, size: int, colours: Mapping[str, str] = {}) -> Surface:
    size = max(size, 1)
    framing = f"translate({size / 2} {size / 2}) scale({size / view.width:.5f})"
    document = (
        f'<svg width="{size}" height="{size}"><defs>{_materials()}</defs>'
        f'<g stroke="{INK}" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round"'
        f' transform="{framing} translate({-view.x} {-view.y})">{drawing}</g></svg>'
    )
    for old, new in colours.items():
        document = document.replace(old, new)
    return rasterised(document)


def outlined(picture: Surface, thickness: int) -> Surface:
    """A dark rim round the whole, which keeps a small figure apart from any ground."""
    solid = pygame.mask.from_surface(picture, 215).to_surface(setcolor=INK, unsetcolor=(0, 0, 0, 0))
    solid.blit(picture, special_flags=pygame.BLEND_RGBA_MULT)
    solid.set_alpha(150)
    result = Surface(picture.size, pygame.SRCALPHA)
    for offset in ((-thickness, 0), (thickness, 0), (0, -thickness), (0, thickness)):
        result.blit(solid, offset)
    result.blit(picture)
    return result
