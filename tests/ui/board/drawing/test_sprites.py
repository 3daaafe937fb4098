import pygame
import pytest
from msgspec.structs import replace

from game.battle.state.components import GroundItem, GroundItems, Health, Initiative
from game.battle.state.statuses import Status, Statuses
from game.files.content.reader import shipped_content
from game.model.gear import Armoury, Item, Weapon
from game.ui import art
from game.ui.board.animation.animation import FloatingText
from game.ui.board.animation.floating_texts import FloatingTexts
from game.ui.board.drawing.appearance import health_left, look_of, look_of_profile, sign_of
from game.ui.board.drawing.badges import health_pips
from game.ui.board.drawing.camera import Camera
from game.ui.board.drawing.painter import BoardPainter
from game.ui.board.drawing.sprites import SpriteLayer, chips_of
from game.ui.board.marks.marks import Pin
from tests.staging import staged

MIDDLE = (1, 1)
STATUSES = ("guarding", "reckless", "staggered", "onslaught", "steady")


def painter_for(size):
    camera = Camera((3, 3))
    camera.size, camera.rect = size, pygame.Rect(0, 0, 3 * size, 3 * size)
    return BoardPainter(pygame.Surface(camera.rect.size, pygame.SRCALPHA), camera, 1)


def drawn(state, size=64):
    painter = painter_for(size)
    SpriteLayer(state).draw(painter, {})
    return painter


def pixels(painter):
    return pygame.image.tobytes(painter.surface, "RGBA")


def changed(state, name, **components):
    fighters = (replace(f, **components) if f.id == name else f for f in state.fighters)
    return replace(state, fighters=tuple(fighters))


def alone(enemy_at="right", **changes):
    """A is in the middle of the picture, and its twin and its enemy are far out of it."""
    row = ".A......B" if enemy_at == "right" else ".A......."
    last = "........C" if enemy_at == "right" else "B.......C"
    drawing = " ".join([".........", row, *["........."] * 6, last])
    return staged(drawing, A=changes, C={"like": changes.get("like", "sparring")}).state()


@pytest.mark.parametrize("size", [31, 80])
@pytest.mark.parametrize("like", art.ids_with_art("figure"))
def test_a_fighter_and_its_marks_keep_to_its_square_and_so_overlap_no_other(like, size):
    cases = [
        ("right", "ground", {"weapon": "lance", "side": "green"}, ()),
        ("left", "ground", {"weapon": "rapier", "side": "violet"}, ("prone",)),
        ("right", "ground", {"weapon": "lance", "mount": "horse"}, ()),
        ("left", "low", {"weapon": "spear", "flies": True, "mount": None}, ()),
        ("right", "high", {"weapon": "spear", "mount": "griffin"}, ()),
    ]
    for enemy_at, height, gear, more in cases:
        state = alone(enemy_at, like=like, height=height, **gear)
        statuses = Statuses(tuple(Status(kind=kind, stacks=12) for kind in (*more, *STATUSES)))
        for score in (123, -12):
            painter = drawn(
                changed(state, "A", statuses=statuses, initiative=Initiative(score)), size
            )
            Pin(MIDDLE, "crown", (9, 9, 9)).draw(painter)
            square, inked = painter.camera.rect_of(MIDDLE), painter.surface.get_bounding_rect(64)
            assert square.contains(inked) and inked.h > 0.9 * size, (gear, score)


def test_each_height_looks_different():
    heights = ("ground", "low", "high")
    assert len({pixels(drawn(alone(like="harpy", height=each))) for each in heights}) == 3


@pytest.mark.parametrize("now_ms", [0, 700])
@pytest.mark.parametrize("height", ["ground", "high"])
def test_floating_text_is_over_the_head_unless_a_neighbour_stands_there(now_ms, height):
    def inked(neighbour):
        painter, state, texts = painter_for(64), alone(like="harpy", height=height), FloatingTexts()
        if neighbour:
            painter.keep_labels_off((1, 0))
        for text in (FloatingText("A", "Trip"), FloatingText("A", "−7", amount=-7)) * 2:
            texts.add(text, state, 0)
        texts.draw(painter, state, {}, now_ms, still=False)
        return painter.surface.get_bounding_rect(), painter.camera.rect_of(MIDDLE)

    ink, square = inked(neighbour=False)
    assert square.top - 12 <= ink.bottom <= square.top + 12 and ink.centerx // 64 == 1
    ink, square = inked(neighbour=True)
    assert square.top <= ink.top and ink.bottom <= square.bottom


@pytest.mark.parametrize(
    ("names", "signs"),
    [
        (("Aello", "Celeno", "Ocipete"), ["A", "C", "O"]),
        (("Harpy", "Harpy 2", "Harpy 3"), ["1", "2", "3"]),
        (("Anna", "Alda", "Bea"), ["A", "B", "C"]),
    ],
)
def test_like_fighters_have_their_own_signs_and_looks_and_keep_them(names, signs):
    harpies = {key: {"like": "harpy", "name": name} for key, name in zip("ACE", names, strict=True)}
    state = changed(staged("ACE.B", B={"like": "harpy"}, **harpies).state(), "A", position=None)
    assert [sign_of(state, state[each]) for each in "ACEB"] == [*signs, ""]
    assert [look_of(state, state[each]).variant for each in "ACE"] == [0, 1, 2]


@pytest.mark.parametrize("width", [28, 96])
def test_a_fighter_with_every_box_filled_still_shows_one_pip(width):
    state = staged("AB", A={"health": (0,) * 9}).state()
    state = changed(state, "A", health=Health(9))
    assert health_left(state, state["A"]) == (1, 10)
    bar = health_pips(1, 10, (width, 8))
    lit = [x for x in range(width) if bar.get_at((x, 5)).r > 200]
    assert len(lit) >= 3 and max(lit) <= width // 8


def test_a_mount_under_a_fighter_is_noted_on_it():
    state = replace(alone(), ground=GroundItems((GroundItem(Item("horse"), MIDDLE),)))
    assert [icon for icon, *_ in chips_of(state, state["A"])] == ["horse-variant"]


def test_a_custom_weapon_is_drawn_as_its_like_before_the_battle_too():
    armoury = Armoury({"whisper": Weapon("whisper", "Whisper", "ranged", figure="bow")})
    profile = replace(shipped_content().roster["sparring"], weapon="whisper")
    assert look_of_profile(profile, armoury, 1).weapon == "bow"


def test_a_custom_weapon_is_drawn_as_its_like_in_hand_and_on_the_ground():
    def with_gear(weapon):
        state = alone()
        gear = replace(state["A"].gear, wielded=Item(weapon.id))
        return replace(
            changed(state, "A", gear=gear),
            armoury=state.armoury | Armoury({weapon.id: weapon}),
            ground=GroundItems((GroundItem(Item(weapon.id), (0, 0)),)),
        )

    own, bow = Weapon("whisper", "Whisper", "ranged", figure="bow"), Weapon("bow", "bow", "ranged")
    assert pixels(drawn(with_gear(own))) == pixels(drawn(with_gear(bow))) != pixels(drawn(alone()))
