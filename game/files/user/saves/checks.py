"""Making sure that a state read from a file is one that a battle can go on from."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import get_args

import msgspec
from msgspec.structs import replace

from game.battle.actions.react import React, attack_of
from game.battle.battle import Battle
from game.battle.state.goals import GoalKind
from game.battle.state.snapshot import BattleState, FighterState
from game.battle.state.statuses import STATUS_KINDS, Status
from game.files.content.rulesets import default_ruleset
from game.files.io.error_location import quoted
from game.model import limits
from game.model.gear import UNARMED, Armoury
from game.model.grid import Grid, Terrain
from game.model.message import BadInput, message
from game.model.ruleset import SECTIONS, Ruleset

_LARGEST = 9999
"""Of Initiative, which can become a pool of dice, and of other counts."""
_LATEST_ROUND = 10**7


def damaged(cause: str, place: str) -> BadInput:
    return BadInput(message(f"save.damaged.{cause}", place=quoted(place.strip("."))))


def checked_state(state: BattleState, place: str, may_be_unopened: bool = False) -> BattleState:
    """The state, with the keys that its ruleset lacks taken from the default one."""
    state = replace(state, rules=_filled(state.rules, f"{place}.rules.values"))
    _check_armoury(state.armoury, f"{place}.armoury")
    _check_grid(state.grid, f"{place}.grid")
    _StateCheck(state, place).run(may_be_unopened)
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


def _check_armoury(armoury: Armoury, place: str) -> None:
    ids = armoury.ids()
    _need(len(set(ids)) == len(ids), "twice", place)
    _need(UNARMED in armoury.weapons, "missing", f"{place}.weapons.{UNARMED}")
    _need(armoury.weapons[UNARMED].is_close, "value", f"{place}.weapons.{UNARMED}")
    for each in ids:
        _need(each and armoury[each].id == each, "value", f"{place}.{each}.id")


def _check_grid(grid: Grid, place: str) -> None:
    _need(grid.rows and grid.width, "missing", f"{place}.rows")
    _need(max(grid.width, grid.height) <= limits.MAP_SIDE, "limit", place)
    known = set(Terrain)
    for y, row in enumerate(grid.rows):
        _need(len(row) == grid.width and known.issuperset(row), "value", f"{place}.rows[{y}]")


class _StateCheck:
    def __init__(self, state: BattleState, place: str) -> None:
        self._state, self._place = state, place
        self._fighters = {fighter.id: fighter for fighter in state.fighters}
        self._standing = {fighter.id for fighter in state.fighters if fighter.position}
        self._teams = {fighter.identity.team for fighter in state.fighters}

    def run(self, may_be_unopened: bool) -> None:
        state = self._state
        self._need(len(state.fighters) <= limits.FIGHTERS, "limit", "fighters")
        squares = {fighter.position.square for fighter in state.fighters if fighter.position}
        self._need(len(self._fighters) == len(state.fighters), "twice", "fighters")
        self._need(len(squares) == len(self._standing), "crowded", "fighters")
        for index, fighter in enumerate(state.fighters):
            self._fighter(fighter, f"fighters[{index}]")
        for index, lying in enumerate(state.ground.items):
            self._known([lying.item.id], state.armoury.ids(), f"ground.items[{index}]")
            self._need(lying.at in state.grid, "off_map", f"ground.items[{index}]")
        self._need(0 <= state.seed.thrown < 2**63, "value", "seed")
        self._goals()
        self._order(may_be_unopened)
        self._pending()

    def _need(self, truth: object, cause: str, place: str) -> None:
        _need(truth, cause, f"{self._place}.{place}")

    def _known(self, names: Iterable[str | None], known: Collection[str], place: str) -> None:
        self._need(all(name is None or name in known for name in names), "unknown", place)

    def _counts(self, counts: Iterable[int], place: str) -> None:
        self._need(all(0 <= count <= _LARGEST for count in counts), "value", place)

    def _fighter(self, fighter: FighterState, place: str) -> None:
        state, identity, initiative = self._state, fighter.identity, fighter.initiative
        self._need(identity.id and identity.side and identity.team, "missing", f"{place}.identity")
        self._counts((abs(initiative.score), initiative.turns_in_crash), f"{place}.initiative")
        self._counts((fighter.stride.metres, fighter.stride.dashes), f"{place}.stride")
        self._counts([fighter.health.wounds], f"{place}.health")
        if fighter.position:
            boxes = len(state.health_track(fighter))
            self._need(fighter.health.wounds <= boxes, "value", f"{place}.health")
            self._need(fighter.position.square in state.grid, "off_map", f"{place}.position")
        self._gear(fighter, place)
        kinds = [status.kind for status in fighter.statuses.all]
        self._known(kinds, STATUS_KINDS, f"{place}.statuses")
        self._need(len(set(kinds)) == len(kinds), "twice", f"{place}.statuses")
        for status in fighter.statuses.all:
            named = status.other, status.ends.whose if status.ends else None
            self._known(named, self._fighters, f"{place}.statuses")
            self._counts([status.stacks - 1], f"{place}.statuses")
        self._bonds(fighter, place)

    def _gear(self, fighter: FighterState, place: str) -> None:
        armoury, gear = self._state.armoury, fighter.gear
        wieldable = [each.id for each in armoury.weapons.values() if each.ability]
        self._known([gear.wielded.id if gear.wielded else None], wieldable, f"{place}.gear")
        self._known([gear.worn.id if gear.worn else None], armoury.armours, f"{place}.gear")
        carriable = {*armoury.weapons, *armoury.armours}
        self._known((item.id for item in gear.carried), carriable, f"{place}.gear")
        mount = fighter.riding.mount if fighter.riding else None
        self._known([mount], armoury.mounts, f"{place}.riding")

    def _bonds(self, fighter: FighterState, place: str) -> None:
        """A holder and its victim are both on the board, and name each other."""
        bonds = _bonds_of(fighter, "holder", "victim")
        self._need(len(bonds) <= 1, "bond", f"{place}.statuses")
        self._need(bonds or not _bonds_of(fighter, "part"), "bond", f"{place}.statuses")
        for bond in bonds:
            self._need({fighter.id, bond.other} <= self._standing, "bond", f"{place}.statuses")
            opposite = "victim" if STATUS_KINDS[bond.kind].bond == "holder" else "holder"
            answers = _bonds_of(self._fighters[bond.other or ""], opposite)
            self._need(
                [each.other for each in answers] == [fighter.id], "bond", f"{place}.statuses"
            )
        if fighter.control:
            self._need(_bonds_of(fighter, "holder"), "bond", f"{place}.control")
            self._counts([fighter.control.turns], f"{place}.control")

    def _goals(self) -> None:
        state = self._state
        for index, goal in enumerate(state.goals.all):
            place = f"goals.all[{index}]"
            self._known([goal.fighter], self._fighters, place)
            self._need(all(square in state.grid for square in goal.squares), "off_map", place)
        self._counts(state.goals.held.values(), "goals.held")
        if state.result:
            self._known([state.result.winner], self._teams, "result.winner")
            self._known([state.result.reason], _ENDINGS, "result.reason")

    def _order(self, may_be_unopened: bool) -> None:
        state, order = self._state, self._state.order
        self._need(0 <= order.round <= _LATEST_ROUND, "value", "order.round")
        self._known((order.active, *order.tick), self._standing, "order")
        self._known((name for pair in order.waiting for name in pair), self._standing, "order")
        waiters = [waiter for waiter, _ in order.waiting]
        for names in (order.tick, order.lots, waiters):
            self._need(len(set(names)) == len(names), "twice", "order")
        if state.result or not self._standing or (may_be_unopened and not order.round):
            self._need(not (order.active or order.tick or state.pending), "order", "order")
            return
        self._need(order.round and order.active in order.tick, "order", "order")
        self._need(self._fighters[order.active or ""].turn.stage == "started", "order", "order")

    def _pending(self) -> None:
        """What an attack needs of the board is the attack's own business, so try each answer."""
        ask = self._state.pending
        if ask is None:
            return
        self._known((ask.attacker, ask.target), self._standing, "pending")
        self._need(ask.attacker != ask.target and ask.offers, "value", "pending")
        try:
            attack = attack_of(ask)
            self._need(getattr(attack, "target", ask.target) == ask.target, "value", "pending")
            for answer in (React(), *(React(answer=offer) for offer in ask.offers)):
                with suppress(BadInput):  # forced faces may suit one answer and not another
                    Battle(self._state).play(answer)
        except Exception:
            raise damaged("value", f"{self._place}.pending") from None


_ENDINGS = ("defeat", "time", *get_args(GoalKind))


def _bonds_of(fighter: FighterState, *roles: str) -> list[Status]:
    known = (status for status in fighter.statuses.all if status.kind in STATUS_KINDS)
    return [status for status in known if STATUS_KINDS[status.kind].bond in roles]
