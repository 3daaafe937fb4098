"""Numbers that carry their reasons."""

from msgspec import Struct


class Term(Struct, frozen=True):
    """One addend. `name` is the gear it comes from; `parts` are what was halved to give it."""

    value: int
    reason: str
    name: str = ""
    parts: tuple["Term", ...] = ()


class Sum(Struct, frozen=True):
    """A pool, a Defence or a damage: its terms, and what they add up to."""

    terms: tuple[Term, ...] = ()
    value: int = 0

    @property
    def total(self) -> int:
        """No pool or Defence is below 0, but the floor comes after every term."""
        return self.value if self.value > 0 else 0

    def plus(self, *terms: Term) -> "Sum":
        kept, value = self.terms, self.value
        for term in terms:
            if term.value:
                kept += (term,)
                value += term.value
        return Sum(kept, value)


def summed(*terms: Term) -> Sum:
    kept, value = [], 0
    for term in terms:
        if term.value:
            kept.append(term)
            value += term.value
    return Sum(tuple(kept), value)


def halved(reason: str, *parts: Term) -> Term:
    """Half of some terms, rounded up."""
    whole = summed(*parts)
    return Term((whole.value + 1) // 2, reason, parts=whole.terms)
