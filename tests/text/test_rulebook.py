import json

import pytest

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.state.statuses import STATUS_KINDS
from game.files.content.rulesets import default_ruleset, find_ruleset
from game.text.catalog import languages, set_language
from game.text.citations import CLAUSES, action_citation, cite, status_citation
from game.text.rulebook import rulebook, search
from game.text.say import translate_name

each_language = pytest.mark.parametrize("language", languages())


def of_style(rule, style):
    return [each.text for each in rule.spans if each.style == style]


def test_both_languages_have_the_same_rules_marks_and_references():
    def outline(language):
        return {
            number: (set(of_style(rule, "mark")), set(of_style(rule, "link")))
            for number, rule in rulebook(language).items()
        }

    assert outline("it") == outline("en")


@each_language
def test_every_rule_says_where_it_comes_from_and_every_reference_leads_somewhere(language):
    book = rulebook(language)
    for number, rule in book.items():
        assert set(of_style(rule, "link")) <= set(book), number
        assert number == rule.chapter or of_style(rule, "mark"), number
        assert not set("*`§|") & set(rule.text), number


@each_language
def test_every_key_is_given_with_its_default(language):
    given = {code for rule in rulebook(language).values() for code in of_style(rule, "code")}
    assert settings(default_ruleset().values) - given == set()


@each_language
@pytest.mark.parametrize("ruleset", ["tabletop", "tempered", "literal", "heroic"])
def test_the_other_rulesets_are_as_described(language, ruleset):
    set_language(language)
    rules, rule = find_ruleset(ruleset), rulebook(language)["12.1"]
    assert settings(rules.differences(default_ruleset())) <= set(of_style(rule, "code"))
    assert translate_name(rules.name) in rule.text


def settings(values):
    return {
        f"{section}.{key} = {json.dumps(value)}"
        for section, table in values.items()
        for key, value in table.items()
    }


def test_actions_statuses_and_clauses_cite_rules_that_bear_that_mark():
    citations = [action_citation(action.id) for action in BUILT_IN_ACTIONS]
    citations += [cite(each) for clauses in CLAUSES.values() for each in clauses.values()]
    for citation in (*citations, *map(status_citation, STATUS_KINDS)):
        marks = set(of_style(rulebook("en")[citation.rule], "mark"))
        assert len(marks) > 1 if citation.origin == "mixed" else citation.origin in marks, citation


def test_a_search_ignores_case_and_accents_and_puts_titles_first():
    assert search(rulebook("en"), "SPINTONARE")[0].rule.number == "8.10"
    assert search(rulebook("it"), "specialita")[0].rule.number == "2.2"
    assert search(rulebook("en"), "8.4")[0].rule.title.startswith("Trip")
    assert "enclosed vehicle" in search(rulebook("en"), "enclosed vehicle")[0].snippet
    assert search(rulebook("en"), "zzz") == search(rulebook("en"), " ") == []
