"""Nothing is missing from the catalogs, at odds within them, or left over."""

import re
from collections import defaultdict
from pathlib import Path

import click
import pytest

from game.text.catalog import ENGLISH, LOCALE, catalog, entries_of, languages, plural_rule
from game.text.say import CONTENT, PLACEHOLDER
from tests.text import sources

FOREIGN = [language for language in languages() if language != ENGLISH]
FILES = sorted(LOCALE.glob("*/*.po"))
CLICK = "click"

each_file = pytest.mark.parametrize("path", FILES, ids=lambda p: f"{p.parent.name}/{p.name}")
each_foreign_language = pytest.mark.parametrize("language", FOREIGN)


def fields(template):
    return {name for name, _spec in PLACEHOLDER.findall(template)}


def listed(faults):
    """One to a line, so that a failure shows them all."""
    return "\n".join(sorted(set(map(str, faults))))


def none_of(faults):
    if text := listed(faults):
        pytest.fail(text, pytrace=False)


@each_foreign_language
def test_every_text_in_the_code_is_translated(language):
    texts = (use for use in sources.uses() if not use.is_code)
    none_of((use.file, use.key) for use in texts if not catalog(language).get(use.key))


def test_texts_in_the_code_are_literal_so_that_they_can_be_found():
    none_of(sources.texts_that_are_not_literal())


@pytest.mark.parametrize("language", languages())
def test_every_code_has_its_sentence(language):
    known = {code for (context, code), text in catalog(language).items() if text and not context}
    wanted = [(use.file, use.key[1]) for use in sources.uses() if use.is_code]
    wanted += (("derived", code) for code in sources.derived_codes())
    wanted += ((ENGLISH, code) for _context, code in catalog(ENGLISH))
    missing = [(file, code) for file, code in wanted if code not in known]
    built = sources.built_codes()
    none_of(
        missing + [each for each in built if not any(map(re.compile(each[1]).fullmatch, known))]
    )


def test_every_reason_of_a_term_has_a_label():
    patterns = ("term.{}", "term.{}.bonus", "trait.{}", "action.{}", "{}")
    none_of(
        reason
        for reason in sources.term_reasons()
        if not any((None, pattern.format(reason)) in catalog(ENGLISH) for pattern in patterns)
    )


@each_foreign_language
def test_every_name_and_description_in_the_data_is_translated(language):
    none_of(
        (file, text)
        for file, text, is_proper_name in sources.content()
        if not is_proper_name and not catalog(language).get((CONTENT, text))
    )


def test_every_call_gives_the_facts_that_its_sentence_names():
    def template(use):
        return catalog(ENGLISH).get(use.key, "") if use.is_code else use.key[1]

    known = (use for use in sources.uses() if use.facts is not None)
    none_of((use.file, use.key) for use in known if fields(template(use)) - use.facts)


@each_foreign_language
def test_a_translation_names_the_same_facts(language):
    none_of(
        key
        for key, text in catalog(language).items()
        if key[0] != CLICK and fields(text) != fields(catalog(ENGLISH).get(key, key[1]))
    )


@pytest.mark.parametrize("language", languages())
def test_nothing_is_translated_in_two_ways(language):
    found = defaultdict(dict)
    for path in (LOCALE / language).glob("*.po"):
        for key, text in entries_of(path):
            found[key][text] = path.name
    none_of((key, ways) for key, ways in found.items() if len(ways) > 1)


@each_file
def test_every_entry_is_used(path):
    used = {use.key for use in sources.uses()}
    used |= {(CONTENT, text) for _file, text, _proper in sources.content()}
    codes = sources.derived_codes() | sources.strings()
    built = re.compile("|".join(sources.possible_codes()))

    def is_used(context, text):
        if context == CLICK:
            return text in click_source()
        if (context, text) in catalog(ENGLISH):
            return text in codes or built.fullmatch(text)
        return (context, text) in used or (context == CONTENT and text in codes)

    none_of(key for key, _text in entries_of(path) if not is_used(*key))


def click_source():
    files = ("core.py", "exceptions.py", "parser.py", "types.py")
    return "".join(Path(click.__file__).with_name(name).read_text("utf-8") for name in files)


@pytest.mark.parametrize("language", languages())
def test_every_count_has_each_plural_form_of_its_language(language):
    wanted = len(set(map(plural_rule(language), range(200))))
    none_of(
        key
        for key, text in catalog(language).items()
        for _name, spec in PLACEHOLDER.findall(text)
        if "|" in spec and len(spec.split("|")) != wanted
    )
