"""The squares that a battlemap's painter left blank, round its rooms."""

from itertools import product

import pygame
from pygame import Surface

from game.files.maps.values import MapPicture
from game.model.grid import Square
from game.ui.art.map_picture.painter import MapPainter

_PIXELS = 4
_TOLERANCE = (5, 5, 5, 255)


def blank_squares(picture: MapPicture) -> frozenset[Square]:
    """Those that are black, white or transparent over an eighth or more."""
    width, height = picture.squares
    small = Surface((width * _PIXELS, height * _PIXELS), depth=32)
    MapPainter(picture).draw(small, (0, 0), _PIXELS)
    blank = pygame.mask.from_threshold(small, "black", _TOLERANCE)
    blank.draw(pygame.mask.from_threshold(small, "white", _TOLERANCE), (0, 0))
    square = pygame.Mask((_PIXELS, _PIXELS), fill=True)
    return frozenset(
        (x, y)
        for x, y in product(range(width), range(height))
        if 8 * blank.overlap_area(square, (x * _PIXELS, y * _PIXELS)) >= _PIXELS**2
    )


def blank_margin(picture: MapPicture) -> frozenset[Square]:
    """The blank squares that are joined to the border, unless the whole picture is so."""
    blank, (width, height) = blank_squares(picture), picture.squares
    framed = pygame.Mask((width + 2, height + 2), fill=True)
    framed.erase(pygame.Mask((width, height), fill=True), (1, 1))
    for x, y in blank:
        framed.set_at((x + 1, y + 1))
    outside = framed.connected_component((0, 0))
    margin = frozenset((x, y) for x, y in blank if outside.get_at((x + 1, y + 1)))
    return margin if len(margin) < width * height else frozenset()
