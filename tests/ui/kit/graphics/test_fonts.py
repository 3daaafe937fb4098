import pygame

from game.ui import kit
from game.ui.kit import theme


def test_our_signs_all_have_glyphs():
    def pixels(sign):
        return pygame.image.tobytes(kit.render_text(sign, "regular", 16, theme.TEXT), "RGBA")

    signs = "−×▸→·…àè?"
    assert len({pixels(sign) for sign in signs}) == len(signs)
