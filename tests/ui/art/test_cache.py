import pygame

from game.ui.art.cache import cached, surface_cache


def test_the_cache_forgets_the_least_recently_used_past_its_size():
    made = []

    @cached(megabytes=2)
    def megabyte(name):
        made.append(name)
        return pygame.Surface((512, 512), pygame.SRCALPHA)

    for name in "abacab":
        megabyte(name)
    assert made == list("abcb")


def test_a_surface_larger_than_the_cache_is_kept_alone():
    cache = surface_cache(megabytes=1)
    cache["small"] = pygame.Surface((8, 8))
    cache["huge"] = pygame.Surface((1024, 1024))
    assert list(cache) == ["huge"]


def test_the_number_of_tiny_surfaces_is_bounded():
    cache, dot = surface_cache(megabytes=1), pygame.Surface((1, 1))
    cache.update((key, dot) for key in range(2000))
    assert len(cache) == 1024
