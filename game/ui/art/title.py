"""The picture behind the title and the menu."""

import math

import pygame
from pygame import Surface

from game.ui.art.cache import cached
from game.ui.art.parts import ART

_WIDTH, _HEIGHT = 1600, 900
_SKY_SIZE = 480, 270


@cached(megabytes=40)
def title_backdrop(size: tuple[int, int]) -> Surface:
    """It fills `size`, cropped and never stretched. The left two fifths are dark, for text."""
    width, height = size
    scale = max(width / _WIDTH, height / _HEIGHT)
    whole = math.ceil(_WIDTH * scale) + 2, math.ceil(_HEIGHT * scale) + 2
    # The sky is all soft light: drawn small and enlarged, it looks the same and costs far less.
    sky = pygame.image.load_sized_svg(ART / "title-sky.svg", _SKY_SIZE)
    corner = round((width - whole[0]) * 0.6), (height - whole[1]) // 2
    picture = Surface(size)
    picture.blit(pygame.transform.smoothscale(sky.convert(picture), whole), corner)
    picture.blit(pygame.image.load_sized_svg(ART / "title.svg", whole), corner)
    return picture
