import pytest

from game.files.content.reader import all_content, shipped_content
from game.files.user.own_characters import can_be_changed, character_id, keep_character
from game.model.profile import Profile
from game.model.techniques import NO_TECHNIQUES
from game.model.traits import CustomCounter, FreeSpecialty, Traits
from tests.own_files import written


def keep(name, **traits):
    key = character_id(name)
    keep_character(
        key, Profile(name, traits=Traits(**traits)), shipped_content().armoury, NO_TECHNIQUES
    )
    return key


def test_ticks_and_blank_lines_are_not_kept():
    keep(
        "Livia",
        specialties={
            "melee": (FreeSpecialty(" "), FreeSpecialty("Giants", on=True)),
            "dodge": FreeSpecialty(""),
        },
        counters=(CustomCounter("", 0), CustomCounter("Motes", 0)),
    )
    assert all_content().roster["livia"].traits == Traits(
        specialties={"melee": FreeSpecialty("Giants")}, counters=(CustomCounter("Motes", 0),)
    )


def test_only_a_namesake_shares_an_id():
    names = ["Guard #1", "guard #1", "Guard 1", "Ogre"]
    assert [keep(name) for name in names] == ["guard_1", "guard_1", "guard_12", "ogre2"]


@pytest.mark.parametrize(
    "more", ["# her sheet of March", "[roster.marco]", "[armours.silk]", "[torn"]
)
def test_a_file_with_more_in_it_is_never_replaced(home, more):
    written(home / "fighters" / "roster_livia.toml", f"[roster.livia]\nmelee = 4\n{more}\n")
    assert not can_be_changed("livia")
    assert keep("Livia") == "livia2"
