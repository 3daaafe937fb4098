import pytest

from game.files.content.reader import shipped_content
from game.text.catalog import ENGLISH, set_language
from game.text.say import _, say, translate_name


@pytest.fixture(autouse=True)
def italian():
    set_language("it")
    yield
    set_language(ENGLISH)


@pytest.mark.parametrize(
    ("name", "turn"),
    [
        ("Wrestler", "Turno del Lottatore"),
        ("Harpy 2", "Turno dell'Arpia 2"),
        ("Skirmisher", "Turno dello Schermagliatore"),
        ("Ada", "Turno di Ada"),
        ("ogre", "Turno di ogre"),
    ],
)
def test_a_fighter_named_for_its_kind_takes_an_article(name, turn):
    assert _("Turn of {fighter}", fighter=translate_name(name)) == turn


def test_so_do_a_subject_and_an_object_but_not_a_label():
    assert say("action.attack.told", fighter="Mago", target="Ogre") == "Il Mago attacca l'Ogre"
    broken = _("{fighter}: {item} breaks!", fighter="Mago", item="bastone")
    assert broken == "Mago: il bastone va in pezzi!"


def test_every_fighter_of_the_roster_has_its_article():
    for entry in shipped_content().roster.values():
        assert "Turno di " not in _("Turn of {fighter}", fighter=translate_name(entry.name))
