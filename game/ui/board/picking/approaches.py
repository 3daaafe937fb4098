"""The squares from which a refused action is worth trying again. The rules have the last word."""

from collections.abc import Mapping

from game.battle.commands.action import ActionSpec
from game.battle.queries.movement import moving_might_cure
from game.battle.queries.paths import MovePath
from game.battle.state.snapshot import BattleState
from game.board.lines import neighbours, plain_length, steps_between
from game.model.grid import Square
from game.model.message import Message
from game.model.sections import BoardRules
from game.model.techniques import Technique

PathsBySquare = Mapping[Square, MovePath]

_WANTS_A_NEIGHBOUR = ("out_of_reach.melee", "out_of_reach.next_square")
_WANTS_RANGE = ("out_of_reach.range", "out_of_reach.square")


def dash_might_cure(action: ActionSpec, refusal: Message) -> bool:
    """An area round its user goes where the user goes, and so may find somebody."""
    if action.technique and action.targeting == "none":
        return refusal.code == "wrong_target.nobody"
    return moving_might_cure(refusal)


def paths_in_reach(
    state: BattleState, paths: PathsBySquare, target: Square, refusal: Message
) -> PathsBySquare:
    """Those that end as near to the target as the refusal asks."""
    if refusal.code in _WANTS_A_NEIGHBOUR:
        return {square: paths[square] for square in neighbours(target) if square in paths}
    if refusal.code not in _WANTS_RANGE:
        return paths
    rules, metres = state.rules[BoardRules], refusal.facts["range"]
    return {
        square: path
        for square, path in paths.items()
        if plain_length(square, target, rules) <= metres or steps_between(square, target) == 1
    }


def paths_to_items_and_cover(state: BattleState, paths: PathsBySquare) -> PathsBySquare:
    """Only there can a dash help a built-in action that has no target."""
    lying = {each.at for each in state.ground.items}
    at_hand = lying.union(*map(neighbours, lying))
    return {
        square: path
        for square, path in paths.items()
        if square in at_hand or state.grid.kind_at(square).conceals
    }


def paths_among_fighters(
    state: BattleState, paths: PathsBySquare, user: str, technique: Technique
) -> PathsBySquare:
    """Those from which an area round its user might hold somebody."""
    rules, others = state.rules[BoardRules], squares_of_affected(state, user, technique)
    return {
        square: path
        for square, path in paths.items()
        if any(plain_length(square, other, rules) <= (technique.area or 0) for other in others)
    }


def squares_of_affected(state: BattleState, user: str, technique: Technique) -> list[Square]:
    """Of all whom it could be meant for. One that spares nobody is meant for enemies."""
    team, for_allies = state[user].identity.team, technique.affects == "allies"
    return [
        each.position.square
        for each in state.fighters
        if each.position and each.id != user and (each.identity.team == team) == for_allies
    ]
