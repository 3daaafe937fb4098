"""Why the keys of a technique or a status do not go together."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from game.model.message import Message, message
from game.model.techniques import (
    GIVEN_STATUSES,
    LIFTED_STATUSES,
    CustomStatus,
    Effect,
    OpposedRoll,
    Technique,
)

_ACTIVE_KEYS = (
    *("cost", "cooldown", "uses", "range", "area", "affects"),
    *("close", "dice", "damage", "extra_damage"),
)
_PASSIVE_KEYS = ("modifiers", "when", "aura", "trigger")
_BETWEEN_TWO = ("push", "pull", "swap", "disarm", "grapple")
_EACH_TURN = ("initiative", "wounds", "heal")
_BLANK = Technique("", "")


class Contradiction(Struct, frozen=True):
    key: str
    cause: Message
    effect: int | None = None
    """The index of the one at fault."""


def check_technique(technique: Technique, statuses: Collection[str]) -> Contradiction | None:
    """`statuses` are the ids of the custom ones that it may name."""
    return next(contradictions(technique, statuses), None)


def check_status(status: CustomStatus) -> Contradiction | None:
    for effect in status.each_turn:
        if cause := _check_shape(effect):
            return Contradiction("each_turn", cause)
        if effect.verb not in _EACH_TURN:
            return Contradiction("each_turn", message("technique.each_turn", verb=effect.verb))
    return None


def contradictions(technique: Technique, statuses: Collection[str]) -> Iterator[Contradiction]:
    for index, effect in enumerate(technique.effects):
        cause = _check_shape(effect) or _check_named(effect, statuses)
        if cause := cause or _check_fits(effect, technique):
            yield Contradiction("effects", cause, index)
    for key, cause in (
        _of_a_passive(technique) if technique.is_passive else _of_an_active(technique)
    ):
        yield Contradiction(key, cause)


def _given(technique: Technique, keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if getattr(technique, key) != getattr(_BLANK, key)]


def _of_an_active(technique: Technique) -> Iterator[tuple[str, Message]]:
    for key in _given(technique, _PASSIVE_KEYS):
        yield key, message("technique.only_passive")
    if technique.damage != "none" and not technique.is_attack:
        yield "damage", message("technique.needs_attack")
    if technique.is_attack and technique.action != "main":
        yield "action", message("technique.attack_is_main")
    against_nobody = technique.target in ("self", "square") and technique.area is None
    if technique.rolls != "none" and against_nobody:
        yield "roll", message("technique.roll_needs_area")


def _of_a_passive(technique: Technique) -> Iterator[tuple[str, Message]]:
    rolled = technique.roll == "attack" or isinstance(technique.roll, OpposedRoll)
    for key in (*_given(technique, _ACTIVE_KEYS), *(["roll"] if rolled else [])):
        yield key, message("technique.not_passive")
    if technique.effects and not technique.trigger:
        yield "effects", message("technique.needs_trigger")
    if technique.trigger and not technique.effects:
        yield "trigger", message("technique.needs_effects")
    if not technique.modifiers.given():
        if technique.aura is not None:
            yield "aura", message("technique.needs_modifiers")
        if not technique.trigger:
            yield "action", message("technique.empty_passive")


def _check_shape(effect: Effect) -> Message | None:
    verbs = effect.verbs()
    if len(verbs) != 1:
        return message("technique.two_verbs", verbs=tuple(verbs)) if verbs else _NO_VERB
    if effect.until and effect.through:
        return message("technique.two_ends")
    if (effect.until or effect.through) and effect.status in (None, "prone"):
        return message("technique.untimed")
    return None


_NO_VERB = message("technique.no_verb")


def _check_named(effect: Effect, statuses: Collection[str]) -> Message | None:
    for name, built_in in ((effect.status, GIVEN_STATUSES), (effect.lift, LIFTED_STATUSES)):
        if name is not None and name not in built_in and name not in statuses:
            return message("no_such.status", word=name)
    return None


def _check_fits(effect: Effect, technique: Technique) -> Message | None:
    verb, active = effect.verb, not technique.is_passive
    if verb == "leap" and not (active and technique.target == "square"):
        return message("technique.leap_needs_square")
    if verb in ("swap", "grapple") and technique.area is not None:
        return message("technique.not_in_area", verb=verb)
    alone = active and technique.target == "self" and technique.area is None
    if verb in _BETWEEN_TWO and (effect.on == "user" or alone):
        return message("technique.not_on_user", verb=verb)
    if verb == "swap" and technique.has("leap"):
        return message("technique.leap_and_swap")
    return None
