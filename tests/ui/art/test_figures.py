import pygame
import pytest

from game.ui import art
from game.ui.art import Look
from game.ui.art.svg import parts


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def all_differ(pictures):
    seen = [pixels(picture) for picture in pictures]
    return len(seen) == len(set(seen)) > 1


def test_every_fighter_has_its_own_figure_and_portrait():
    looks = [Look(name) for name in art.ids_with_art("figure")]
    assert len(looks) >= 16
    assert all_differ(art.figure(look, 40) for look in looks)
    assert all_differ(art.portrait(look, 40) for look in looks)


@pytest.mark.parametrize("name", art.ids_with_art("figure"))
def test_each_part_of_a_look_shows(name):
    changes = [
        {},
        {"side": 1},
        {"weapon": "sword"},
        {"prone": True},
        {"facing_left": True},
        *({"mount": mount} for mount in art.ids_with_art("mount")),
    ]
    assert all_differ(art.figure(Look(name, **change), 40) for change in changes)


def test_wings_and_broken_armour_show():
    looks = Look("knight"), Look("knight", wings=True), Look("knight", armour_broken=True)
    assert all_differ(art.figure(look, 40) for look in looks)


@pytest.mark.parametrize("name", art.ids_with_art("figure"))
def test_no_figure_is_cut_off_by_its_picture(name):
    for weapon in ("lance", "spear", "rapier"):
        for pose in ({}, {"mount": "horse"}, {"mount": "griffin"}, {"prone": True}):
            picture = art.figure(Look(name, weapon=weapon, **pose), 40)
            assert picture.get_rect().inflate(-2, -2).contains(picture.get_bounding_rect(128))


def test_every_item_has_its_own_picture_loose_and_in_hand():
    names = art.ids_with_art("item")
    assert all_differ(art.item(name, 40) for name in names)
    assert all_differ(art.figure(Look(weapon=name), 40) for name in names)


@pytest.mark.parametrize(
    ("unknown", "like"),
    [
        ("Battle_Axe", "greataxe"),
        ("heavy_crossbow", "crossbow"),
        ("longbow", "bow"),
        ('<"', "bundle"),
    ],
)
def test_an_unknown_item_is_drawn_as_what_it_mentions(unknown, like):
    assert pixels(art.item(unknown, 32)) == pixels(art.item(like, 32))


def test_an_unknown_fighter_is_a_swordsman_and_fists_are_not_held():
    assert pixels(art.figure(Look("ada", weapon="unarmed"), 32)) == pixels(art.figure(Look(), 32))


@pytest.mark.parametrize("draw", [art.base, art.emblem])
def test_sides_differ_in_shape(draw):
    assert all_differ(pygame.mask.from_surface(draw(side, 40)).to_surface() for side in range(4))


def test_every_part_that_is_used_exists():
    used = {e.get("href")[1:] for part in parts().values() for e in part.iter() if e.get("href")}
    assert used - set(parts()) == {"held", "rider", "shape"}


def test_effects_turn_clockwise():
    flying_down = art.effect("arrow", 64, 90).get_bounding_rect()
    assert flying_down.height > 3 * flying_down.width
    assert all_differ(art.effect(name, 32) for name in art.ids_with_art("effect"))


@pytest.mark.parametrize("size", [(640, 360), (400, 300), (840, 360)])
def test_the_title_fills_any_window_and_is_dark_where_the_menu_goes(size):
    picture = art.title_backdrop(size)
    width, height = size
    assert picture.size == size
    assert max(pygame.transform.average_color(picture, (0, 0, width // 3, height))[:3]) < 50
    assert pygame.transform.average_color(picture, (width * 2 // 3, 0, 20, height // 2))[0] > 150
