import pytest

from game.files.content.reader import shipped_content
from game.text.catalog import ENGLISH, set_language
from game.text.say import _, abridged, initial, say, translate_name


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
        ("Il Divoratore 2", "Turno del Divoratore 2"),
        ("L\N{RIGHT SINGLE QUOTATION MARK}Ombra", "Turno dell'Ombra"),
        ("Gli Spettri", "Turno degli Spettri"),
        ("Ilaria", "Turno di Ilaria"),
        ("Lo 2", "Turno di Lo 2"),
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


def test_a_team_has_its_article_in_lower_case_in_either_language():
    allies = "L'alleanza Rosso + Verde"
    assert say("change.none", team=allies, now=0.3).startswith("Vittorie dell'alleanza Rosso")
    assert say("result.hold", team=allies).startswith("L'alleanza Rosso")
    set_language(ENGLISH)
    assert _("Worst for {team}", team="The team of Red") == "Worst for the team of Red"


def test_an_initial_skips_the_article_and_a_cut_name_keeps_its_number():
    assert initial("Il Divoratore") == "D"
    assert abridged("Il Divoratore 2", lambda name: len(name) <= 14) == "Il Divorato… 2"
    assert abridged("Il Divoratore", lambda name: len(name) <= 14) == "Il Divoratore"
