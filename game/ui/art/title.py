"""The picture behind the title and the menu."""

import math

import pygame
from pygame import Surface

from game.ui.art.cache import cached
from game.ui.art.svg import ART

_WIDTH, _HEIGHT = 1600, 900
_SKY_SIZE = 480, 270
_LARGEST_DRAWN = 2576, 1449
"""Past this the scene is enlarged, to keep a launch at 4K quick."""


@cached(megabytes=40)
def title_backdrop(size: tuple[int, int]) -> Surface:
    """It fills `size`, cropped and never stretched. The left two fifths are dark, for text."""
    width, height = size
    scale = max(width / _WIDTH, height / _HEIGHT)
    # The rasteriser leaves a soft rim, so the scene is made a little too big and then cropped.
    whole = math.ceil(_WIDTH * scale) + 16, math.ceil(_HEIGHT * scale) + 9
    scene = _scene(min(whole, _LARGEST_DRAWN))
    if scene.size != whole:
        scene = pygame.transform.smoothscale(scene, whole)
    picture = Surface(size)
    picture.blit(scene, (round((width - whole[0]) * 0.6), (height - whole[1]) // 2))
    return picture


def _scene(size: tuple[int, int]) -> Surface:
    # The sky is all soft light: drawn small and enlarged, it looks the same and costs far less.
    sky = pygame.image.load_sized_svg(ART / "title-sky.svg", _SKY_SIZE)
    scene = pygame.transform.smoothscale(sky.convert(Surface((1, 1))), size)
    scene.blit(pygame.image.load_sized_svg(ART / "title.svg", size))
    return scene
