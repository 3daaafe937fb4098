"""Sentences in the current language.

A template's placeholders name a message's facts, as in `{target}`, and may add a format spec:

    {count:square|squares}   the number with its noun, in the order of gettext's plural forms
    {item:name}              a name from the shipped content, translated
    {team:side}              the name of a side or a team
    {chance:%}               a chance, as `percent` shows it
    {bonus:+}                a number with its sign
    {mean:.1f}               any other Python format

Facts are put in once and never read as templates, so users' text stays text. A fact that names
one of the shipped fighters or pieces of gear gets its article, if the language's catalog lists one.
A name's own article is in lower case inside a sentence, and joins the preposition before it.
"""

import re
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from game.model.message import BadInput, Message
from game.text import articles
from game.text.catalog import ENGLISH, catalog, language, plural_rule

CONTENT = "content"
"""The `msgctxt` of the names and descriptions in shipped data files."""

PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_NAMING_FIELDS = {
    *("fighter", "target", "by", "other", "foe", "enemy", "you"),
    *("item", "mount", "team"),
}
_NUMBERED = re.compile(r"(.+)( \d+)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def _(english: str, /, **facts: object) -> str:
    """Translate a text that the source holds in English."""
    return _fill(_translated(None, english), facts)


def in_context(context: str, english: str, /, **facts: object) -> str:
    """As `_`, for an English text that translates in more than one way."""
    return _fill(_translated(context, english), facts)


def say(what: Message | str, /, **facts: object) -> str:
    """The sentence for a message, or for a code and its facts."""
    code, facts = (what, facts) if isinstance(what, str) else (what.code, what.facts)
    template = catalog(language()).get((None, code)) or catalog(ENGLISH).get((None, code), code)
    return _fill(template, facts)


def has_message(code: str) -> bool:
    return (None, code) in catalog(ENGLISH)


def explain(error: BadInput) -> str:
    """One line: the file, the place and the cause."""
    parts = (error.file, error.place, error.cause)
    return ": ".join(_format(part, "") for part in parts if part)


def translate_name(english: str) -> str:
    """A name from a data file: translated if we ship it, else as the user wrote it.

    The second ogre of a squad is "Ogre 2": the name is translated, and the number kept.
    """
    translated = _translated(CONTENT, english)
    if translated == english and (numbered := _NUMBERED.fullmatch(english)):
        translated = _translated(CONTENT, numbered[1]) + numbered[2]
    return sanitised(translated)


def translate_side(side: str) -> str:
    return say(f"side.{side}") if has_message(f"side.{side}") else translate_name(side)


def capitalised(text: str) -> str:
    """With its first letter in upper case, and the rest as it was."""
    return text[:1].upper() + text[1:]


def as_subject(name: str) -> str:
    """A fighter's name as it begins a sentence, with its article if it takes one."""
    return _fill("{fighter} does", {"fighter": name}).removesuffix(" does")


def initial(name: str) -> str:
    """The D of "The Devourer"."""
    _article, rest = articles.own_article(name, _grammar()) or ("", name)
    return rest[:1].upper()


def abridged(name: str, fits: Callable[[str], bool]) -> str:
    """As much of a name as fits, with an ellipsis and the number that tells it from its like."""
    if fits(name):
        return name
    numbered = _NUMBERED.fullmatch(name)
    words, tail = numbered.groups() if numbered and len(numbered[2]) <= 4 else (name, "")

    def cut(length: int) -> str:
        return f"{words[:length].rstrip()}…{tail}"

    return cut(max(1, bisect(range(1, len(words)), False, key=lambda n: not fits(cut(n)))))


def joined(phrases: Sequence[str]) -> str:
    """As in "a, b and c"."""
    if len(phrases) < 2:
        return "".join(phrases)
    if phrases[-1].startswith(("e", "è")):
        return in_context("before an e", "{first} and {last}", first=phrases[:-1], last=phrases[-1])
    return _("{first} and {last}", first=phrases[:-1], last=phrases[-1])


def sanitised(text: str) -> str:
    """Text with no control characters left for a terminal or a font to obey."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def percent(chance: float) -> str:
    """A chance that reads 0% or 100% only when it is impossible or certain."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"


def number(value: float, spec: str = "") -> str:
    """A number with a true minus sign and the language's decimal mark."""
    return format(value, spec).replace("-", "−").replace(".", in_context("decimal mark", "."))


def date_and_time(when: datetime) -> str:
    """As in "3 Feb 2026, 09:05"."""
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[when.month - 1]
    time = f"{when:%H:%M}"
    return _("{day} {month} {year}, {time}", day=when.day, month=month, year=when.year, time=time)


def _translated(context: str | None, english: str) -> str:
    if language() == ENGLISH:
        return english
    return catalog(language()).get((context, english), english)


def _fill(template: str, facts: Mapping[str, object]) -> str:
    if not facts:
        return template
    text, *rest = PLACEHOLDER.split(template)
    for field, spec, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        fact = _format(facts[field], spec or "")
        if field in _NAMING_FIELDS:
            text = articles.joined(text, fact, after, _grammar()) + after
        else:
            text += fact + after
    return text


def _grammar() -> articles.Grammar:
    return articles.Grammar(
        in_context("articles that a name may begin with", "the"),
        in_context("fighters and gear, each with its article", "-"),
        in_context("prepositions that join an article", "-"),
    )


def _format(fact: object, spec: str) -> str:
    if isinstance(fact, Message):
        return say(fact)
    if isinstance(fact, tuple | list):
        return ", ".join(_format(each, spec) for each in fact)
    if spec == "side":
        return translate_side(str(fact))
    if not isinstance(fact, int | float):
        return translate_name(str(fact)) if spec == "name" else sanitised(str(fact))
    if "|" in spec:
        return f"{number(fact)} {_plural(fact, spec.split('|'))}"
    return percent(fact) if spec == "%" else number(fact, spec)


def _plural(count: float, forms: list[str]) -> str:
    """The last form serves for fractions, and for any that an untranslated text lacks."""
    last = len(forms) - 1
    return forms[min(plural_rule(language())(int(count)), last) if count % 1 == 0 else last]
