import pygame
import pytest

from game.files.content.reader import shipped_content
from game.model.gear import Armour, Mount, Weapon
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
        {"crashed": True},
        {"weapon": "sword", "swing": 60},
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
    ("gear", "figure"),
    [
        (Weapon("zap", "zap", "ranged", figure="bow"), "bow"),
        (Weapon("sword", "sword", "melee", figure="spear"), "spear"),
        (Weapon("rapier", "rapier", "melee"), "rapier"),
        (Weapon("Battle_Axe", "x", "melee"), "greataxe"),
        (Weapon("heavy_crossbow", "x", "ranged", hands=2), "crossbow"),
        (Weapon("rainbow", "x", "melee"), "sword"),
        (Weapon('<"', "x", "ranged", hands=2), "bow"),
        (Weapon("x", "x", "ranged", size="small"), "sling"),
        (Weapon("x", "x", "magic", figure="nothing"), "staff"),
        (Weapon("x", "x", "melee", size="small"), "dagger"),
        (Weapon("x", "x", "melee", size="large"), "spear"),
        (Weapon("x", "x", "melee", hands=2), "greataxe"),
        (Weapon("x", "x", "brawl"), "gauntlet"),
        (Weapon("talons", "x", "brawl", hands=0), "unarmed"),
        (Weapon("x", "x", size="object", kg=90), "boulder"),
        (Armour("x", "x", soak=9), "plate"),
        (Armour("x", "x", soak=9, figure="leather"), "leather"),
        (Mount("x", "x", flies=True), "griffin"),
        (Mount("x", "x", enclosed=True), "carriage"),
        (Mount("x", "x"), "horse"),
    ],
)
def test_gear_is_drawn_as_what_it_is_like_or_else_by_its_name_and_numbers(gear, figure):
    assert art.gear_figure(gear) == figure


def test_all_shipped_gear_has_a_picture_of_its_own():
    armoury = shipped_content().armoury
    assert [art.gear_figure(armoury[each]) for each in armoury.ids()] == list(armoury.ids())


@pytest.mark.parametrize("name", art.ids_with_art("figure"))
def test_like_fighters_differ_even_without_colour(name):
    faces = (art.portrait(Look(name, variant=variant), 40) for variant in range(4))
    assert all_differ(map(pygame.transform.grayscale, faces))


def test_a_figure_with_no_art_is_drawn_as_the_one_that_it_mentions():
    assert pixels(art.figure(Look("Ogre_chief"), 32)) == pixels(art.figure(Look("ogre"), 32))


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
