"""Articles, for a language in which a fighter called "Wrestler" cannot go without one."""

import re
from collections.abc import Mapping
from functools import cache

_LAST_WORD = re.compile(r"(\w+) $")
_NEXT_WORD = re.compile(r" [^\W\d]")
_NUMBER = re.compile(r" \d+$")


def joined(before: str, name: str, after: str, nouns: str, contractions: str) -> str:
    """`before` and the name, with the article that it takes in a sentence but not as a label.

    `nouns` reads as "il Mago, l'Arpia", and `contractions` as "di il=del, a il=al".
    """
    bare = _NUMBER.sub("", name)
    listed, word = _articles(nouns), _LAST_WORD.search(before)
    known = listed.get(bare) or listed.get(bare.lower())
    if not (known and (word or _NEXT_WORD.match(after))):
        return before + name
    article, noun = known
    if word and (contracted := _contractions(contractions).get(f"{word[1].lower()} {article}")):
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
