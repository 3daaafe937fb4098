"""The words of a character sheet, and hints for words that are unknown."""

import pytest

from game.files.scenario.reader import read_scenario
from game.model.message import BadInput
from game.text.say import explain
from tests.own_files import SCENARIO, written


def read(tmp_path, lines):
    return read_scenario(written(tmp_path / "a.toml", SCENARIO + lines))


def refusal(tmp_path, lines):
    with pytest.raises(BadInput) as raised:
        read(tmp_path, lines)
    return explain(raised.value)


@pytest.mark.parametrize(
    "lines",
    [
        "Archery = 4\nthrown = 2\nintelligence = 5",
        'archery = 1\nthrown = "4"\nranged = 3\nintelligence = 5',
        '"Tiro con l\'arco" = 4\narmi_da_lancio = 1\nintelligenza = 5',
    ],
)
def test_ranged_is_the_better_of_archery_and_thrown(tmp_path, lines):
    traits = read(tmp_path, lines).setup.entrants[1].profile.traits
    assert (traits.ranged, traits.intellect) == (4, 5)


def test_so_it_is_in_a_set_step(tmp_path):
    step = '[[step]]\ndo = "set"\nfighter = "bo"\ntraits = { archery = 4, thrown = 2 }'
    assert read(tmp_path, step).steps[0].command.traits == {"ranged": 4}


def test_the_worse_of_the_two_is_still_checked(tmp_path):
    assert "out of range" in refusal(tmp_path, "archery = 4\nthrown = -1")


def test_the_traits_that_the_game_does_not_use_are_named_all_at_once(tmp_path):
    told = refusal(tmp_path, "Perception = 3\nmelee = 2\ncarisma = 2\nride = 1")
    assert "does not use" in told
    assert told.endswith("Perception, carisma, ride")


@pytest.mark.parametrize(
    ("typed", "meant"), [("strenght", "strength"), ("dex", "dexterity"), ("forzza", "forza")]
)
def test_a_slip_gets_its_word(tmp_path, typed, meant):
    assert refusal(tmp_path, f"{typed} = 1").endswith(f'did you mean "{meant}"?')


@pytest.mark.parametrize("lines", ["luck = 1", "speed = 1", 'weapon = "katana"', 'mount = "camel"'])
def test_a_word_that_is_near_nothing_gets_the_choices_instead(tmp_path, lines):
    told = refusal(tmp_path, lines)
    assert ("did you mean" in told, "the choices here are" in told) == (False, True)
