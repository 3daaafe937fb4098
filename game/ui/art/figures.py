"""Fighters, their mounts and their gear."""

import re
from functools import lru_cache, partial

import pygame
from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect, Surface

from game.ui.art.cache import cached
from game.ui.art.gear import is_held
from game.ui.art.sides import FEET, UNDYED, recolouring
from game.ui.art.svg import ViewBox, compose, ids_with_art, outlined, parts, render, transformed
from game.ui.art.tokens import can_be_drawn, token_picture, with_token

FIGURE_SPAN = 2
"""A figure's picture is this many squares across, as lances and wings overhang."""
_FALLBACKS = {"figure": "sparring", "item": "bundle", "mount": "horse"}
_MATERIALS = ("plume", "sable", "skin", "tan", "umber", "hide", "ginger", "steel", "iron", "stone")
_VARIANTS = [
    dict(zip((*_MATERIALS, "ogre", "linen", "gold"), row.split(), strict=True))
    for row in (
        "plume sable skin tan umber hide ginger steel iron stone ogre linen gold",
        "sable linen umber umber skin sable linen sable gold sable iron sable steel",
        "linen ginger skin skin tan linen sable gold steel linen linen plume iron",
        "stone gold tan skin tan stone gold iron plume plume tan stone sable",
    )
]
"""What each material is replaced with. They differ in lightness, and not only in hue."""


class Look(Struct, frozen=True, cache_hash=True):
    """`weapon` and `mount` name pictures, as `gear_figure` gives them."""

    figure: str = "sparring"
    side: int = 0
    weapon: str | None = None
    armour_broken: bool = False
    mount: str | None = None
    wings: bool = False
    prone: bool = False
    facing_left: bool = False
    variant: int = 0
    """Like fighters each have their own hair, skin, plumage and metal."""
    crashed: bool = False
    swing: int = 0
    """Degrees by which the weapon is turned forwards in the hand."""
    token: str = ""
    """A picture that takes the place of the figure."""


def _part_for(kind: str, name: str) -> str:
    """`ogre_chief` is drawn as the ogre that it mentions."""
    mentioned = (each for each in ids_with_art(kind) if each in name.lower())
    return f"{kind}-{max(mentioned, key=len, default=_FALLBACKS[kind])}"


def _body(look: Look) -> str:
    return "token" if can_be_drawn(look.token) else _part_for("figure", look.figure)


def _face(look: Look) -> ViewBox:
    face = parts()[_body(look)].get("data-face", "2 -67 54")
    return ViewBox(*map(float, face.split()))


def _fighter(look: Look) -> str:
    held = ""
    if look.weapon and is_held(look.weapon):
        weapon = _part_for("item", look.weapon)
        pose = parts()[weapon].get("data-held", "")
        held = transformed(compose(weapon), f"rotate({look.swing}) {pose}")
    body = _body(look)
    hidden = {"afoot" if look.mount else "astride", "whole" if look.armour_broken else "broken"}
    materials = _VARIANTS[look.variant % len(_VARIANTS)]
    drawing = re.sub(
        r"url\(#(\w+)\)",
        lambda found: f"url(#{materials.get(found[1], found[1])})",
        compose(body, {"held": "{held}"}, frozenset(hidden)),
    ).replace("{held}", held)
    if look.crashed:
        face = _face(look)
        drawing += transformed(compose("dazed"), f"translate({face.x} {face.y - 19})")
    if look.wings and not look.mount and "data-winged" not in parts()[body].attrib:
        return compose("token-wings" if body == "token" else "borrowed-wings") + drawing
    return drawing


def _posed(look: Look) -> str:
    drawing, is_token = _fighter(look), can_be_drawn(look.token)
    if look.mount:
        carrier = _part_for("mount", look.mount)
        if is_token and (seat := parts()[carrier].get("data-token")):
            drawing = transformed(drawing, seat)
        return compose(carrier, {"rider": drawing})
    if look.prone and is_token:
        return transformed(drawing, "translate(35 -13) scale(.88 .54) rotate(-80)")
    if look.prone:
        return transformed(drawing, "translate(42 -12) scale(.94 .86) rotate(-80)")
    return transformed(drawing, "skewX(9) scale(1 .92)") if look.crashed else drawing


def _on_square(drawing: str, colours: dict[str, str], size: int, facing_left: bool) -> Surface:
    if facing_left:
        drawing = transformed(drawing, "scale(-1 1)")
    view = ViewBox(0, -FEET, 100 * FIGURE_SPAN)
    return outlined(render(drawing, view, size * FIGURE_SPAN, colours), max(1, size // 60))


@cached(megabytes=48)
def figure(look: Look, size: int) -> Surface:
    """A fighter without its base, for a square `size` across. Centre it on the square."""
    draw = partial(
        _on_square, colours=recolouring(look.side), size=size, facing_left=look.facing_left
    )
    if not can_be_drawn(look.token):
        return draw(_posed(look))
    fallen = look.prone and not look.mount
    return with_token(_posed(look), look.token, fallen * (-90 if look.facing_left else 90), draw)


@cached(megabytes=8)
def mount(name: str, size: int) -> Surface:
    """A mount with no rider, placed like a figure. It wears no side's colour."""
    return _on_square(compose(_part_for("mount", name)), UNDYED, size, facing_left=False)


@lru_cache(maxsize=1024)
def extent(look: Look) -> Rect:
    """What a figure covers, in hundredths of a square from its feet."""
    plain = replace(look, side=0, variant=0, facing_left=False, swing=0)
    if look != plain:
        x, y, width, height = extent(plain)
        return Rect(-x - width if look.facing_left else x, y, width, height)
    return _measured(_posed(look))


def _measured(drawing: str) -> Rect:
    """At one pixel a unit, a rendering measures the thing."""
    return render(drawing, ViewBox(0, 0, 260), 260).get_bounding_rect(128).move(-130, -130)


@cached(megabytes=12)
def portrait(look: Look, size: int) -> Surface:
    """Head and shoulders on a rounded tile of the side's colour, `size` across."""
    corners = render(compose("portrait-corners"), ViewBox(0, 0, 100), size)
    if can_be_drawn(look.token):
        picture = pygame.transform.smoothscale(token_picture(look.token), corners.size)
        frame = render(compose("portrait-frame"), ViewBox(0, 0, 100), size, recolouring(look.side))
        picture.blit(frame)
        picture.blit(corners, special_flags=pygame.BLEND_RGBA_MULT)
        return picture
    subject = _fighter(replace(look, weapon=None, mount=None, crashed=False))
    view = _face(look)
    framing = f"translate({view.x} {view.y}) scale({view.width / 100})"
    backdrop = transformed(compose("portrait-tile"), framing)
    picture = render(backdrop + subject, view, size, recolouring(look.side))
    picture.blit(corners, special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.flip(picture, look.facing_left, False)


@cached(megabytes=8)
def item(name: str, size: int) -> Surface:
    """A loose weapon or object, centred in a picture `size` across."""
    part = _part_for("item", name)
    drawing = transformed(compose(part), parts()[part].get("data-loose", "rotate(50)"))
    bounds = _measured(drawing)
    view = ViewBox(bounds.centerx, bounds.centery, max(bounds.width + 10, bounds.height + 10, 66))
    return outlined(render(drawing, view, size), max(1, size // 90))
