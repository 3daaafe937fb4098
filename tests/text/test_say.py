import gettext
from datetime import datetime

import pytest

from game.model.message import BadInput, message
from game.text.catalog import language_name, set_language, system_language
from game.text.say import _, date_and_time, explain, number, percent


def test_facts_are_never_read_as_templates():
    assert _("{who} waits", who="{0} %s {who}") == "{0} %s {who} waits"


def test_control_characters_in_facts_are_replaced():
    assert _("{who}", who="a\x1b[31m\nb") == "a\ufffd[31m b"


def test_a_count_picks_its_plural():
    assert [_("{n:die|dice}", n=n) for n in (0, 1, 2)] == ["0 dice", "1 die", "2 dice"]


def test_a_language_may_have_more_plural_forms(monkeypatch):
    polish = gettext.c2py("n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2")
    monkeypatch.setattr("game.text.say.plural_rule", lambda language: polish)
    said = [_("{n:metr|metry|metrów}", n=n) for n in (1, 22, 5)]
    assert said == ["1 metr", "22 metry", "5 metrów"]
    assert _("{n:die|dice}", n=5) == "5 dice"


@pytest.mark.parametrize(
    ("language", "name", "date"),
    [("en", "English", "3 Sep 2026, 09:05"), ("it", "Italiano", "3 set 2026, 09:05")],
)
def test_a_language_has_its_own_name_and_dates(language, name, date):
    assert language_name(language) == name
    set_language(language)
    assert date_and_time(datetime(2026, 9, 3, 9, 5)) == date


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.572, "57%"), (0.999, ">99%"), (1, "100%")]
)
def test_only_a_certainty_reads_as_one(chance, shown):
    assert percent(chance) == shown


def test_italian_has_a_decimal_comma():
    set_language("it")
    assert number(-1.25, ".2f") == "−1,25"


@pytest.mark.parametrize(("asked", "chosen"), [("it_IT.UTF-8", "it"), ("de_DE", "en"), ("C", "en")])
def test_the_language_follows_the_system(monkeypatch, asked, chosen):
    monkeypatch.setenv("LANGUAGE", asked)
    assert system_language() == chosen


def test_an_error_names_file_place_and_cause():
    error = BadInput(message("cause"), place="step 2").within("a.toml", "step 9")
    assert explain(error) == "a.toml: step 2: cause"
