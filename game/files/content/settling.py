"""Definitions from several files, settled into the techniques and statuses that a battle has."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.files.io.error_location import at_key, located
from game.files.io.toml_reader import TomlTable
from game.files.schema.keywords import one_of
from game.model.message import BadInput, message
from game.model.ruleset import Definition, DefinitionTable
from game.model.technique_checks import Contradiction, check_status, check_technique
from game.model.techniques import (
    GIVEN_STATUSES,
    LIFTED_STATUSES,
    MOST_IN_A_BATTLE,
    NO_TECHNIQUES,
    CustomStatus,
    Effect,
    Repertoire,
    Technique,
)
from game.model.traits import Traits

_LONGEST_CHAIN = 32
_NOT_INHERITED = ("name", "about")


def settle(definitions: Sequence[Definition], base: Repertoire = NO_TECHNIQUES) -> Repertoire:
    """Of two with one id, the later replaces the earlier, which it may then be `like`."""
    statuses = dict(base.statuses)
    for last, keys in _Layers(definitions, "statuses", base).settled():
        statuses[last.id] = msgspec.convert(keys, CustomStatus)
        with _blaming(last):
            _refuse(check_status(statuses[last.id]))
    techniques = dict(base.techniques)
    for last, keys in _Layers(definitions, "techniques", base).settled():
        technique = msgspec.convert(keys, Technique)
        with _blaming(last):
            with at_key("effects"):
                effects = tuple(_with_status_known(each, statuses) for each in technique.effects)
            techniques[last.id] = replace(technique, effects=effects)
            _refuse(check_technique(techniques[last.id], statuses))
    return Repertoire(techniques, statuses)


def carried(
    known: Repertoire,
    fighters: Iterable[Traits],
    own: Iterable[Definition] = (),
    named: Iterable[str] = (),
) -> Repertoire:
    """What a battle takes along: everyone's, its fighters', its files' `own`, and those `named`."""
    own, named = tuple(own), tuple(named)
    shared = (key for key, each in known.techniques.items() if each.everyone)
    listed = (name for each in fighters for name in (*each.signature, *each.techniques))
    defined = (each.id for each in own if each.table == "techniques")
    statuses = (*named, *(each.id for each in own if each.table == "statuses"))
    kept = known.only((*defined, *shared, *listed, *named), statuses)
    if max(len(kept.techniques), len(kept.statuses)) > MOST_IN_A_BATTLE:
        raise BadInput(message("technique.crowd", most=MOST_IN_A_BATTLE))
    return kept


class _Layers:
    """One table's definitions by id, each with those that it replaces beneath it."""

    def __init__(
        self, definitions: Sequence[Definition], table: DefinitionTable, base: Repertoire
    ) -> None:
        self._what = "technique" if table == "techniques" else "status"
        self._new = dict.fromkeys(each.id for each in definitions if each.table == table)
        known = getattr(base, table).items() if self._new else ()
        self._stacks = {
            key: [Definition(table, key, msgspec.to_builtins(each))] for key, each in known
        }
        for each in definitions:
            if each.table == table:
                self._stacks.setdefault(each.id, []).append(each)

    def settled(self) -> Iterator[tuple[Definition, TomlTable]]:
        for key in self._new:
            last = self._stacks[key][-1]
            keys = self._keys([(key, len(self._stacks[key]) - 1)])
            name = keys.get("name", "").strip() or key.replace("_", " ").capitalize()
            yield last, keys | {"id": key, "name": name}

    def _keys(self, chain: list[tuple[str, int]]) -> TomlTable:
        """`chain` is each id that has led here through its `like`, and its place in its stack."""
        key, depth = chain[-1]
        definition = self._stacks[key][depth]
        keys = dict(definition.keys)
        if (like := keys.pop("like", None)) is None:
            return keys
        with _blaming(definition), at_key("like"):
            like = one_of(like, self._stacks, self._what)
            link = like, depth - 1 if like == key and depth else len(self._stacks[like]) - 1
            if link in chain:
                raise BadInput(message("technique.like_loops", id=like))
            if len(chain) > _LONGEST_CHAIN:
                raise BadInput(message("technique.long_chain", most=_LONGEST_CHAIN))
        inherited = self._keys([*chain, link])
        # New numbers for a known technique leave it its name, but not words about the old ones.
        lost = _NOT_INHERITED[like == key :]
        return {name: value for name, value in inherited.items() if name not in lost} | keys


def _with_status_known(effect: Effect, statuses: Collection[str]) -> Effect:
    if effect.status is not None:
        return replace(effect, status=one_of(effect.status, (*statuses, *GIVEN_STATUSES), "status"))
    if effect.lift is not None:
        return replace(effect, lift=one_of(effect.lift, (*statuses, *LIFTED_STATUSES), "status"))
    return effect


def _refuse(contradiction: Contradiction | None) -> None:
    if contradiction:
        with at_key(contradiction.key):
            raise BadInput(contradiction.cause)


@contextmanager
def _blaming(definition: Definition) -> Iterator[None]:
    file = Path(definition.file) if definition.file else None
    with located(file), at_key(f"{definition.table}.{definition.id}"):
        yield
