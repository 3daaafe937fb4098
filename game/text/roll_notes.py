"""What the table added to a roll or a Defence, said beside the number that it went into."""

from collections.abc import Callable, Iterable, Iterator

from game.model.terms import Sum, Term
from game.rules.dice import Roll
from game.text.say import _, joined

Annotate = Callable[[str, Roll], str]
"""Gives a roll's result, such as "7 successes", with whatever is to be said of that roll."""


def with_extras(result: str, roll: Roll) -> str:
    """As in "7 successes (with 2 bonus dice)"."""
    bonus, extras = _bonus_in(roll.pool.dice), list(_specialties(roll.pool.dice.terms))
    if bonus > 0:
        extras.insert(0, _("{n:bonus die|bonus dice}", n=bonus))
    elif bonus:
        extras.insert(0, _("{n:die|dice} fewer", n=-bonus))
    return _noted(result, extras)


def faces_text(roll: Roll) -> str:
    """The best first."""
    return ", ".join(map(str, sorted(roll.faces, reverse=True)))


def successes_text(roll: Roll, annotate: Annotate = with_extras) -> str:
    return annotate(_("{n:success|successes}", n=roll.successes), roll)


def against_defence(roll: Roll, defence: Sum, annotate: Annotate = with_extras) -> str:
    score = successes_text(roll, annotate)
    text = _("{score} against Defence {defence}", score=score, defence=defence.total)
    bonus = _bonus_in(defence)
    extras = [_("a bonus of {n:+}", n=bonus)] if bonus else []
    return _noted(text, [*extras, *_specialties(defence.terms)])


def _noted(result: str, extras: list[str]) -> str:
    return _("{result} (with {extras})", result=result, extras=joined(extras)) if extras else result


def _bonus_in(total: Sum) -> int:
    return sum(term.value for term in total.terms if term.reason == "one_roll")


def _specialties(terms: Iterable[Term]) -> Iterator[str]:
    """Only those that somebody ticked: the rules judge the others."""
    for term in terms:
        if term.reason == "free_specialty":
            yield _("the specialty “{words}”", words=term.name.strip() or "…")
        yield from _specialties(term.parts)
