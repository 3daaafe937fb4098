"""Whether an action can be played from here, or after a dash, and if not why."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from heapq import nsmallest
from typing import Any, Literal, NamedTuple

from game.battle.actions.door import Door
from game.battle.commands.action import Action, ActionSpec
from game.battle.commands.command import Target
from game.battle.lookahead.legal import nothing_to_act_on
from game.battle.queries.paths import MovePath
from game.board.lines import steps_between
from game.model.message import Message
from game.ui.board.picking import approaches
from game.ui.board.picking.approaches import PathsBySquare
from game.ui.board.picking.turn_options import TurnOptions

_ARMS = ("weapon", "item")
_NEAREST_TARGETS = 6
_NEAREST_SQUARES = 8


class Readiness(NamedTuple):
    """Whether an action can be played, and if not from here, why."""

    when: Literal["now", "after_a_dash", "never"]
    refusal: Message | None = None


class _Refused(NamedTuple):
    """Why an action cannot be played from here, and the forms of it that a dash might allow."""

    refusal_to_show: Message
    curable: list[tuple[Action, Message]]


class ReadinessCache:
    def __init__(self, options: TurnOptions) -> None:
        self._options, self._battle = options, options.battle
        self._approaches: dict[Action, MovePath | None] = {}
        self._nearest_paths: dict[Target, PathsBySquare] = {}
        self._incurable: set[Hashable] = set()
        self._refused: dict[tuple[ActionSpec, Target | None], _Refused | None] = {}
        self._readiness: dict[tuple[ActionSpec, Target | None], Readiness] = {}

    def default_form(
        self, action: ActionSpec, target: Target | None, fields: Mapping[str, Any]
    ) -> Action | None:
        """The first with these fields that can be played, if need be after a dash."""
        forms = self._options.forms(action, target)
        forms = [f for f in forms if all(getattr(f, k) == v for k, v in fields.items())] or forms
        for form, refusal in self._by_refusal(forms):
            if refusal is None or self.approach(form, refusal):
                return form
        return forms[0] if forms else None

    def readiness(self, action: ActionSpec, target: Target | None = None) -> Readiness:
        """Against one target, or any. It tries only the likeliest squares, so as to be quick."""
        if (action, target) not in self._readiness:
            self._readiness[action, target] = self._find_readiness(action, target)
        return self._readiness[action, target]

    def is_ready(self, action: ActionSpec, target: Target | None = None) -> bool:
        """Whether it can be played from here: quicker than `readiness`, as it tries no dash."""
        return self._refusals(action, target) is None

    def approach(self, form: Action, refusal: Message) -> MovePath | None:
        """Once no dash has cured a refusal, the action's other forms are not tried."""
        action = self._options.spec_of(form)
        fault = action, form.aim, repr(refusal)
        if not approaches.dash_might_cure(action, refusal) or fault in self._incurable:
            return None
        if form not in self._approaches:
            among = self._paths_to_try(action, form.aim, refusal)
            self._approaches[form] = self._battle.approach(form, dict(among))
        if self._approaches[form] is None:
            self._incurable.add(fault)
        return self._approaches[form]

    def _by_refusal(self, forms: Sequence[Action]) -> Iterator[tuple[Action, Message | None]]:
        """The first form to get each refusal: the rest would fare no better."""
        seen: list[Message | None] = []
        too_far: set[Hashable] = set()
        for form in forms:
            if (arms := _what_reaches(form)) in too_far:
                continue
            refusal = self._battle.check(form)
            if refusal and refusal.family == "out_of_reach":
                too_far.add(arms)
            if refusal not in seen:
                seen.append(refusal)
                yield form, refusal

    def _refusals(self, action: ActionSpec, target: Target | None) -> _Refused | None:
        if (action, target) not in self._refused:
            self._refused[action, target] = self._find_refusals(action, target)
        return self._refused[action, target]

    def _find_refusals(self, action: ActionSpec, target: Target | None) -> _Refused | None:
        with self._battle.opened() as world:
            refusal = action.check_turn(world)
            if refusal := refusal or action.check_actor(world, world[self._options.active or ""]):
                return _Refused(refusal, [])
        refused: list[tuple[Action, Message]] = []
        for each in self._aims_to_try(action, target):
            for form, refusal in self._by_refusal(self._options.forms(action, each)):
                if refusal is None:
                    return None
                refused.append((form, refusal))
        curable = [pair for pair in refused if approaches.dash_might_cure(action, pair[1])]
        told = (self._options.explained(*pair) for pair in (*curable, *refused))
        return _Refused(next(told, nothing_to_act_on(action)), curable)

    def _aims_to_try(self, action: ActionSpec, target: Target | None) -> Sequence[Target | None]:
        if action.targeting == "none":
            return [None]
        if self._options.can_aim(action, target):
            return [target]
        return list(
            dict.fromkeys([*self._options.likely_targets(action), *self._options.targets(action)])
        )

    def _find_readiness(self, action: ActionSpec, target: Target | None) -> Readiness:
        if (refusals := self._refusals(action, target)) is None:
            return Readiness("now")
        if refusals.curable and action.command is Door:
            return Readiness("after_a_dash", refusals.refusal_to_show)
        for form, refusal in refusals.curable[:_NEAREST_TARGETS]:
            paths = self._paths_to_try(action, form.aim, refusal, nearest=True)
            if paths and self._battle.approach(form, dict(paths)):
                return Readiness("after_a_dash", refusal)
        return Readiness("never", refusals.refusal_to_show)

    def _paths_to_try(
        self, action: ActionSpec, target: Target | None, refusal: Message, nearest: bool = False
    ) -> PathsBySquare:
        state, paths = self._options.state, self._options.reachable_paths
        if target is not None:
            among = self._nearest(target) if nearest else paths
            return approaches.paths_in_reach(state, among, self._options.square_of(target), refusal)
        if action.technique:
            return approaches.paths_among_fighters(
                state, paths, self._options.active or "", action.technique
            )
        return self._paths_to_items_and_cover

    def _nearest(self, target: Target) -> PathsBySquare:
        if target not in self._nearest_paths:
            paths, distance = (
                self._options.reachable_paths,
                partial(steps_between, self._options.square_of(target)),
            )
            squares = nsmallest(_NEAREST_SQUARES, paths, key=distance)
            self._nearest_paths[target] = {square: paths[square] for square in squares}
        return self._nearest_paths[target]

    @cached_property
    def _paths_to_items_and_cover(self) -> PathsBySquare:
        return approaches.paths_to_items_and_cover(
            self._options.state, self._options.reachable_paths
        )


def _what_reaches(form: Action) -> Hashable:
    """Forms that differ only in their kind or their direction reach equally far."""
    return tuple([getattr(form, name) for name in form.__struct_fields__ if name in _ARMS])
