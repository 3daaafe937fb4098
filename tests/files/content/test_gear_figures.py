"""Gear remembers which shipped piece it looks like."""

import msgspec
from msgspec.structs import replace

from game.files.content.reader import all_content, merge_content, shipped_content
from game.files.content.writer import save_own_gear, unshipped_gear
from game.model.gear import Armoury, Weapon


def test_the_look_passes_down_a_chain_of_likes():
    tables = {
        "weapons": {
            "longbow": {"like": "bow"},
            "warbow": {"like": "longbow"},
            "odd": {"like": "warbow", "figure": "Sling"},
            "whip": {"ability": "melee"},
        },
        "armours": {"scale": {"like": "mail"}},
        "mounts": {"roc": {"like": "griffin"}},
    }
    armoury = merge_content(shipped_content(), tables).armoury
    figures = [armoury[each].figure for each in ("warbow", "odd", "whip", "scale", "roc")]
    assert figures == ["bow", "sling", "", "mail", "griffin"]


def test_gear_kept_from_the_lab_keeps_its_look():
    save_own_gear(replace(shipped_content().armoury["bow"], id="yew", name="Yew"))
    assert all_content().armoury["yew"].figure == "bow"


def test_a_sword_from_an_old_save_is_still_the_shipped_sword():
    stored = msgspec.to_builtins(shipped_content().armoury["sword"])
    del stored["figure"]
    assert unshipped_gear(Armoury({"sword": msgspec.convert(stored, Weapon)}), ["sword"]) == []
