"""Articles: a fighter called "Wrestler" may need one, and "The Devourer" brings its own."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

_LAST_WORD = re.compile(r"(\w+) $")
_NEXT_WORD = re.compile(r" [^\W\d]")
_NUMBER = re.compile(r" \d+$")
_FIRST_WORD = re.compile(r"(\w+')(\w.*)|(\w+) (\D.*)")


class Grammar(NamedTuple):
    """They read as "il lo l'", as "il Mago, l'Arpia", and as "di il=del, a il=al"."""

    articles: str
    nouns: str
    contractions: str


def own_article(name: str, grammar: Grammar) -> tuple[str, str] | None:
    """The article that a name begins with, in lower case, and the rest of it."""
    found = _FIRST_WORD.fullmatch(name.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'", 1))
    if found and (article := (found[1] or found[3]).lower()) in grammar.articles.split():
        return article, name[found.start(2 if found[2] else 4) :]
    return None


def joined(before: str, name: str, after: str, grammar: Grammar) -> str:
    """`before` and the name, with the article that it takes in a sentence but not as a label."""
    bare = _NUMBER.sub("", name)
    listed, word = _articles(grammar.nouns), _LAST_WORD.search(before)
    known = listed.get(bare) or listed.get(bare.lower()) or (word and own_article(bare, grammar))
    if not (known and (word or _NEXT_WORD.match(after))):
        return before + name
    article, noun = known
    contractions = _contractions(grammar.contractions)
    if word and (contracted := contractions.get(f"{word[1].lower()} {article}")):
        before, article = before[: word.start()], contracted
        capital = word[1].istitle()
    else:
        capital = not before and name[0].isupper()
    article = article.capitalize() if capital else article
    space = "" if article.endswith("'") else " "
    return before + article + space + noun + name.removeprefix(bare)


@cache
def _articles(nouns: str) -> Mapping[str, tuple[str, str]]:
    found = re.findall(r"(\w+'?) ?([^,]+)", nouns)
    return {noun: (article, noun) for article, noun in found}


@cache
def _contractions(contractions: str) -> Mapping[str, str]:
    return dict(re.findall(r"(\w[^,=]*)=([^,]+)", contractions))
