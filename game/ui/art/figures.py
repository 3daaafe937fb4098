"""Fighters, their mounts and their gear."""

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import Surface

from game.ui.art.cache import cached
from game.ui.art.sides import FEET, recolouring
from game.ui.art.svg import ViewBox, compose, outlined, parts, render, transformed

FIGURE_SPAN = 2
"""A figure's picture is this many squares across, as lances and wings overhang."""
_FALLBACKS = {"figure": "sparring", "item": "bundle", "mount": "horse"}
# A user's own gear is drawn as the thing that its id mentions.
_SYNONYMS = {
    "knife": "dagger",
    "axe": "greataxe",
    "blade": "sword",
    "sabre": "sword",
    "mace": "club",
    "maul": "hammer",
    "pike": "spear",
    "halberd": "spear",
    "wand": "staff",
    "rock": "boulder",
    "stone": "boulder",
    "keg": "barrel",
    "chair": "stool",
    "mug": "tankard",
}
_NATURAL_WEAPONS = ("unarmed", "talons", "claws", "fists")


class Look(Struct, frozen=True, cache_hash=True):
    figure: str = "sparring"
    side: int = 0
    weapon: str | None = None
    armour_broken: bool = False
    mount: str | None = None
    wings: bool = False
    prone: bool = False
    facing_left: bool = False


def ids_with_art(kind: str) -> tuple[str, ...]:
    """The ids that have art of their own: `kind` is figure, item, mount or effect."""
    prefix = f"{kind}-"
    return tuple(name.removeprefix(prefix) for name in parts() if name.startswith(prefix))


def _part_for(kind: str, name: str) -> str:
    known = ids_with_art(kind)
    alike = {own: own for own in sorted(known, key=len, reverse=True)} | _SYNONYMS
    matches = (own for word, own in alike.items() if word in name.lower() and own in known)
    return f"{kind}-{next(matches, _FALLBACKS[kind])}"


def _fighter(look: Look) -> str:
    held = ""
    if look.weapon and look.weapon not in _NATURAL_WEAPONS:
        weapon = _part_for("item", look.weapon)
        held = transformed(compose(weapon), parts()[weapon].attrib["data-held"])
    body = _part_for("figure", look.figure)
    hidden = {"afoot" if look.mount else "astride", "whole" if look.armour_broken else "broken"}
    drawing = compose(body, {"held": held}, frozenset(hidden))
    if look.wings and not look.mount and "data-winged" not in parts()[body].attrib:
        return compose("borrowed-wings") + drawing
    return drawing


def _on_square(drawing: str, side: int, size: int, facing_left: bool) -> Surface:
    if facing_left:
        drawing = transformed(drawing, "scale(-1 1)")
    view = ViewBox(0, -FEET, 100 * FIGURE_SPAN)
    picture = render(drawing, view, size * FIGURE_SPAN, recolouring(side))
    return outlined(picture, max(1, size // 90))


@cached(megabytes=48)
def figure(look: Look, size: int) -> Surface:
    """A fighter without its base, for a square `size` across. Centre it on the square."""
    drawing = _fighter(look)
    if look.mount:
        drawing = compose(_part_for("mount", look.mount), {"rider": drawing})
    elif look.prone:
        drawing = transformed(drawing, "translate(36 -6) scale(.88 .8) rotate(-84)")
    return _on_square(drawing, look.side, size, look.facing_left)


@cached(megabytes=8)
def mount(name: str, size: int, side: int = 0, facing_left: bool = False) -> Surface:
    """A mount with no rider, placed like a figure."""
    return _on_square(compose(_part_for("mount", name)), side, size, facing_left)


@cached(megabytes=12)
def portrait(look: Look, size: int) -> Surface:
    """Head and shoulders on a rounded tile of the side's colour, `size` across."""
    subject = _fighter(replace(look, weapon=None, mount=None))
    face = parts()[_part_for("figure", look.figure)].get("data-face", "2 -67 54")
    view = ViewBox(*map(float, face.split()))
    framing = f"translate({view.x} {view.y}) scale({view.width / 100})"
    backdrop = transformed(compose("portrait-tile"), framing)
    picture = render(backdrop + subject, view, size, recolouring(look.side))
    corners = render(compose("portrait-corners"), ViewBox(0, 0, 100), size)
    picture.blit(corners, special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.flip(picture, look.facing_left, False)


@cached(megabytes=8)
def item(name: str, size: int) -> Surface:
    """A loose weapon or object, centred in a picture `size` across."""
    part = _part_for("item", name)
    drawing = transformed(compose(part), parts()[part].get("data-loose", "rotate(50)"))
    # At one pixel a unit, the first rendering measures the thing.
    bounds = render(drawing, ViewBox(0, 0, 200), 200).get_bounding_rect(128).move(-100, -100)
    view = ViewBox(bounds.centerx, bounds.centery, max(bounds.width + 10, bounds.height + 10, 66))
    return outlined(render(drawing, view, size), max(1, size // 90))
