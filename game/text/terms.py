"""Numbers with their reasons: each term of a pool, a Defence or a damage, and its rule."""

from msgspec import Struct

from game.model.terms import Sum, Term
from game.text.citations import Citation, cite, keys_in, status_term_citation
from game.text.say import has_message, number, say, translate_name

_STATUS = "status."

# A trait, a weapon's own numbers and Initiative fall under the rule of the roll that they are in.
_RULES = {
    "specialty": "2.2 P",
    "free_specialty": "2.2 R",
    "parry": "2.3 T",
    "weapon_defence": "2.3 T",
    "evasion": "2.4 T",
    "mobility": "2.4 T",
    "innate_defence": "2.5 T",
    "armour": "2.6 P",
    "soak": "2.6 P",
    "natural_soak": "2.6 R",
    "wounds": "2.7 P",
    "base_move": "2.8 R",
    "jump": "2.8 R",
    "extra_successes": "1.2 P",
    "minimum": "4.1 T",
    "range_accuracy": "5.6 P",
    "cover": "5.7 P",
    "high_ground": "14.2 R",
    "mount_move": "5.8 R",
    "mounted": "5.8 P",
    "watch": "5.9 R",
    "margin": "6.2 T",
    "difficulty": "7.1 T",
    "slam": "7.4 T",
    "charge": "8.7 T",
    "thrown": "8.9 T",
    "technique": "13.1 R",
    "custom_status": "13.3 R",
    "passive": "13.4 R",
}
_KEYS = {
    "specialty": ["fighter.specialty"],
    "free_specialty": ["fighter.specialty"],
    "wounds": ["fighter.health"],
    "range_accuracy": ["range.short", "range.medium"],
    "cover": ["board.cover"],
    "high_ground": ["board.high_ground"],
    "mounted": ["mount.dice", "mount.defence"],
    "difficulty": ["grapple.difficulty"],
    "slam": ["slam.withering", "slam.decisive"],
    "charge": ["charge.damage"],
    "thrown": ["throw.small", "throw.medium", "throw.large", "throw.object"],
}
"""The keys of the ruleset that set a term. A status names its own, in the words of its effect."""
_HALVED = ("parry", "evasion", "jump", "watch")


class TermRow(Struct, frozen=True):
    """A term for a table. `parts` says what it is made of, or is empty."""

    label: str
    value: int
    parts: str
    citation: Citation | None


def term_label(term: Term) -> str:
    """As in "Dexterity", "sword" or "Prone"."""
    reason = term.reason
    signed = f"term.{reason}.{'bonus' if term.value > 0 else 'penalty'}"
    codes = (signed, f"term.{reason}", f"trait.{reason}", f"action.{reason}")
    return say(next(filter(has_message, codes), reason), name=translate_name(term.name))


def term_citation(term: Term) -> Citation | None:
    """The rule that brings this term in, if it is not simply that of the roll."""
    if term.reason.startswith(_STATUS):
        return status_term_citation(term.reason.removeprefix(_STATUS))
    if term.reason in _RULES:
        return cite(_RULES[term.reason])
    return None


def term_keys(term: Term, stat: str) -> list[str]:
    """The keys of the ruleset that set this term of some "dice", "damage" or "defence"."""
    keys = _KEYS.get(term.reason) or keys_in(f"{term.reason}.effect")
    own = [key for key in keys if key.endswith(stat)] or keys
    return own + [key for part in term.parts for key in term_keys(part, stat)]


def term_parts(term: Term) -> str:
    """As in "(Dexterity 4 + Melee 4) / 2"; empty for a plain term."""
    if not term.parts:
        return ""
    added = _added(term.parts)
    return f"({added}) / 2" if term.reason in _HALVED else added


def itemised(total: Sum) -> str:
    """As in "Dexterity 4 + Melee 4 + sword 2 − Prone 4"."""
    return _added(total.terms) or number(0)


def equation(total: Sum) -> str:
    """As in "6 = Dexterity 4 + Melee 4 + sword 2 − Prone 4"."""
    return f"{number(total.total)} = {itemised(total)}" if total.terms else number(0)


def term_rows(total: Sum, defending: bool = False) -> list[TermRow]:
    """`defending` says that the sum is a Defence."""
    return [
        TermRow(term_label(term), term.value, term_parts(term), _citation(term, defending))
        for term in total.terms
    ]


def _citation(term: Term, defending: bool) -> Citation | None:
    # The text takes dice from a Prone fighter; taking Defence instead is our ruling.
    if defending and term.reason == "status.prone":
        return cite("8.4 R")
    return term_citation(term)


def _added(terms: tuple[Term, ...]) -> str:
    signed = (f"{'−' if t.value < 0 else '+'} {term_label(t)} {abs(t.value)}" for t in terms)
    return " ".join(signed).removeprefix("+ ")
