"""A picture of the user's own, set in a medallion that stands where the figure would."""

from collections.abc import Callable

import pygame
from pygame import Surface

from game.files.content.tokens import TOKEN_SIDE, token_pixels
from game.ui.art.cache import cached

_HOLE = "#000001"
"""The fill of the medallion's face, in its drawing."""
_BACKING = "#e8dcc2"


def can_be_drawn(token: str) -> bool:
    return bool(token and token_pixels(token))


@cached(megabytes=4)
def token_picture(token: str) -> Surface:
    """Opaque, since a picture with a clear background would show the board through it."""
    size, pixels = (TOKEN_SIDE, TOKEN_SIDE), token_pixels(token)
    assert pixels
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill(_BACKING)
    picture.blit(pygame.image.frombuffer(pixels, size, "RGBA"))
    return picture


def with_token(drawing: str, token: str, turn: int, render: Callable[[str], Surface]) -> Surface:
    """The drawing, with the picture in its medallion, turned by that many degrees.

    The rasteriser draws no bitmaps. But what changes between a black face and a white one is
    just the part of it that shows, however it is posed and whatever is in front of it.
    """
    result, showing = render(drawing), render(drawing.replace(_HOLE, "#ffffff"))
    showing.blit(result, special_flags=pygame.BLEND_RGB_SUB)
    dark = pygame.mask.from_threshold(showing, (0, 0, 0), (8, 8, 8, 255))
    dark.invert()
    if not (pieces := dark.get_bounding_rects()):
        return result
    face = pieces[0].unionall(pieces)
    turned = pygame.transform.rotate(token_picture(token), turn)
    picture = pygame.transform.smoothscale(turned, face.size)
    picture.blit(showing, area=face, special_flags=pygame.BLEND_RGB_MULT)
    result.blit(picture, face, special_flags=pygame.BLEND_RGB_ADD)
    return result
