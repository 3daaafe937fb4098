"""Which rule of the rulebook stands behind a number, a status or an action."""

from collections.abc import Container
from typing import Literal, cast

from msgspec import Struct

from game.battle.actions import BUILT_IN_ACTIONS
from game.text.catalog import ENGLISH, catalog
from game.text.say import PLACEHOLDER, say

Origin = Literal["T", "P", "R", "mixed", "ruleset"]
"""The source texts, the tabletop game that they take for granted, our ruling, some of each, or
a ruleset that has changed the rule."""


class Citation(Struct, frozen=True):
    """`rule` is a number such as "8.10", which `App.show_rule` opens."""

    rule: str
    origin: Origin
    keys: tuple[str, ...] = ()
    """The keys of the ruleset that set what is cited, such as "prone.dice"."""

    @property
    def origin_name(self) -> str:
        return say(f"origin.{self.origin}")

    def __str__(self) -> str:
        changed = f": {', '.join(self.keys)}" if self.origin == "ruleset" else ""
        return f"{self.rule}, {self.origin_name}{changed}"

    def set_by(self, *keys: str) -> "Citation":
        return Citation(self.rule, self.origin, (*self.keys, *keys))

    def given(self, changed_keys: Container[str]) -> "Citation":
        """The ruleset's, if that has changed any of its keys."""
        changed = tuple(key for key in dict.fromkeys(self.keys) if key in changed_keys)
        return Citation(self.rule, "ruleset", changed) if changed else self


def cite(short: str) -> Citation:
    """From "8.10 T", or with its keys, "8.7 T charge.damage"."""
    rule, origin, *keys = short.split()
    return Citation(rule, cast(Origin, origin), tuple(keys))


def keys_in(code: str) -> list[str]:
    """The ruleset keys that a sentence gives the value of, as `names.under` fills them in."""
    fields = PLACEHOLDER.findall(catalog(ENGLISH).get((None, code), ""))
    return [field.replace("_", ".", 1) for field, _format in fields]


_STATUSES = {
    "crashed": "4.4 P",
    "out": "2.7 P",
    "onslaught": "4.3 T",
    "outclashed": "6.2 T",
    "flurrying": "3.7 P",
    "hurried": "3.7 P",
    "guarding": "3.8 P",
    "sprinting": "3.11 R",
    "hidden": "5.9 P",
    "grappling": "7.4 T",
    "grappled": "7.4 T",
    "restrained": "7.4 T",
    "dragging": "7.4 T",
    "clipped": "8.3 T",
    "prone": "8.4 T",
    "opening": "8.5 T",
    "feinted": "8.5 T",
    "predictable": "8.5 T",
    "reckless": "8.7 T",
    "holding": "8.8 T",
    "held": "8.8 T",
    "staggered": "8.10 T",
    "steady": "8.12 R",
}

# Every other action is in the texts.
_BORROWED: dict[str, Origin] = {
    "wait": "P",
    "flurry": "P",
    "guard": "P",
    **dict.fromkeys(("end", "equip", "sprint", "fly", "mount", "jump", "door"), "R"),
    "hide": "P",
}


CLAUSES = {
    "action.grapple": {
        "action.grapple.gambit": "7.1 T",
        "action.grapple.rolls": "7.1 P",
        "action.grapple.control": "7.2 T",
    },
    "action.restrain": {"action.restrain.effect": "7.4 T", "action.restrain.cost": "7.4 R"},
    "action.release": {"action.release.grapple": "6.5 T", "action.release.hold": "6.5 R"},
    "action.escape": {"action.escape.roll": "8.8 T", "action.escape.pool": "8.8 R"},
    "action.disarm": {"action.disarm.flight": "8.1 T", "action.disarm.way": "8.1 R"},
    "action.unhorse": {"action.unhorse.fall": "8.2 T", "action.unhorse.mount": "8.2 R"},
    "action.trip": {"action.trip.prone": "8.4 T", "action.trip.damage": "8.4 R"},
    "action.feint": {
        "action.feint.win": "8.5 T",
        "action.feint.once": "8.5 R",
        "action.feint.repeat": "8.5 T",
    },
    "action.sunder": {"action.sunder.item": "8.6 T", "action.sunder.soak": "8.6 R"},
    "action.charge": {
        "action.charge.run": "8.7 T",
        "action.charge.line": "8.7 R",
        "action.charge.open": "8.7 T",
    },
    "action.hold": {
        "action.hold.target": "8.8 T",
        "action.hold.holder": "8.8 R",
        "action.hold.attacks": "8.8 T",
    },
    "action.shove": {
        "action.shove.hurl": "8.10 T",
        "action.shove.open": "8.10 T",
        "action.shove.chasm": "8.10 R",
    },
    "action.dash": {"action.dash.move": "5.3 R", "action.dash.split": "5.4 T"},
    "action.mount": {"action.mount.take": "5.8 R", "action.mount.bonus": "5.8 P"},
    "action.wait": {"action.wait.cost": "3.6 P", "action.wait.tick": "3.6 R"},
    "action.hide": {"action.hide.roll": "5.9 R"},
    "reaction.clash": {"reaction.clash.rolls": "6.2 T", "reaction.clash.cost": "6.1 R"},
    "reaction.clash-decisive": {
        "reaction.clash-decisive.rolls": "6.2 T",
        "reaction.clash.cost": "6.1 R",
    },
    "reaction.stand": {"reaction.stand.first": "6.4 T", "reaction.stand.which": "6.4 R"},
    "reaction.release": {"action.release.grapple": "6.5 T", "action.release.hold": "6.5 R"},
    "status.prone": {"status.prone.dice": "8.4 T", "status.prone.defence": "8.4 R"},
    "status.hidden": {
        "status.hidden.sight": "5.9 R",
        "status.hidden.defence": "5.9 P",
        "status.hidden.feint": "8.5 T",
    },
    "status.opening": {"action.feint.win": "8.5 T", "action.feint.once": "8.5 R"},
    "status.predictable": {"action.feint.repeat": "8.5 T", "status.predictable.row": "8.5 R"},
    "status.holding": {"status.holding.still": "8.8 R", "action.hold.attacks": "8.8 T"},
    "status.restrained": {"status.restrained.act": "7.4 T", "status.restrained.react": "7.4 R"},
}
"""The rules whose parts differ in origin. Each part's words are `clause.NAME`."""

# The texts say "the next turn" and "a turn"; whose, and from when, is our ruling.
_TIMED_BY_RULING = (
    "clipped",
    "reckless",
    "staggered",
    "opening",
    "feinted",
    "predictable",
    "hidden",
)


def _whole(topic: str, citation: Citation) -> Citation:
    """For a sentence that sums up all of a rule."""
    origins = {cite(each).origin for each in CLAUSES.get(topic, {}).values()} | {citation.origin}
    return citation if len(origins) == 1 else Citation(citation.rule, "mixed")


def status_citation(kind: str) -> Citation | None:
    return _whole(f"status.{kind}", cite(_STATUSES[kind])) if kind in _STATUSES else None


def status_term_citation(kind: str) -> Citation | None:
    """Of the number that it adds to a sum."""
    return cite(_STATUSES[kind]) if kind in _STATUSES else None


def status_end_citation(kind: str) -> Citation | None:
    citation = status_term_citation(kind)
    return Citation(citation.rule, "R") if citation and kind in _TIMED_BY_RULING else citation


def action_citation(do: str) -> Citation | None:
    """None for a command that is no built-in action, such as an edit."""
    action = next((each for each in BUILT_IN_ACTIONS if each.id == do), None)
    return action and _whole(f"action.{do}", Citation(action.listing.rule, _BORROWED.get(do, "T")))


def reaction_citation(answer: str) -> Citation:
    rule = {"none": "6.1 R", "stand": "6.4 T", "release": "6.5 T"}.get(answer, "6.1 T")
    return _whole(f"reaction.{answer}", cite(rule))
