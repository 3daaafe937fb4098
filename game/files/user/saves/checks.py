"""Making sure that a state read from a file is one that a battle can go on from."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from game.battle.actions.react import React, attack_of
from game.battle.battle import Battle
from game.battle.state.agenda import Ask
from game.battle.state.invariants import violations
from game.battle.state.snapshot import BattleState
from game.files.content.rulesets import default_ruleset
from game.files.content.tokens import token_pixels
from game.files.io.error_location import quoted
from game.model.message import BadInput, message
from game.model.ruleset import SECTIONS, Ruleset


def damaged(cause: str, place: str) -> BadInput:
    return BadInput(message(f"save.damaged.{cause}", place=quoted(place.strip("."))))


def checked_state(state: BattleState, place: str, may_be_unopened: bool = False) -> BattleState:
    """The state, with the keys that its ruleset lacks taken from the default one."""
    state = replace(state, rules=_filled(state.rules, f"{place}.rules.values"))
    for violation in violations(state, may_be_unopened):
        if violation.defect:
            raise damaged(violation.defect, f"{place}.{violation.place}")
    for index, token in enumerate(each.identity.token for each in state.fighters):
        _need(
            not token or token_pixels(token), "value", f"{place}.fighters[{index}].identity.token"
        )
    if state.pending and not _can_be_answered(state, state.pending):
        raise damaged("value", f"{place}.pending")
    return state


def _need(truth: object, cause: str, place: str) -> None:
    if not truth:
        raise damaged(cause, place)


def _filled(rules: Ruleset, place: str) -> Ruleset:
    default = default_ruleset()
    for key, table in rules.values.items():
        _need(key in SECTIONS, "stray", f"{place}.{key}")
        for name in table:
            _need(name in default.values[key], "stray", f"{place}.{key}.{name}")
    filled = replace(rules, values=default.changed(rules.values).values)
    for key, section in SECTIONS.items():
        try:
            filled[section]
        except msgspec.ValidationError:
            raise damaged("value", f"{place}.{key}") from None
    return filled


def _can_be_answered(state: BattleState, ask: Ask) -> bool:
    """What an attack needs of the board is the attack's own business, so try each answer."""
    try:
        for answer in (React(), *(React(answer=offer) for offer in ask.offers)):
            with suppress(BadInput):  # forced faces may suit one answer and not another
                Battle(state).play(answer)
        return attack_of(ask).aim in (None, ask.target)
    except Exception:
        return False
