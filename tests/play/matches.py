"""Matches for tests."""

import json
from random import Random

from game.ai.players import choose
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.files.scenario.reader import find_scenario
from game.play.match.match import Match, MatchInfo, Seat
from game.play.match.saving import save_named
from tests.battle.playouts import random_command, random_setup
from tests.staging import setup_of

HOTSEAT = {"red": Seat(name="Ada"), "blue": Seat(name="Bo")}
ODD_NAME = "[red]{0}%s\x1b with a name that is far too long"


def match_from(setup, seed=1, seats=HOTSEAT, title="Trial"):
    match = Match(setup.initial_state(seed), seats, MatchInfo(title))
    match.play(setup.opening())
    return match


def staged_match(drawing, seed=1, seats=HOTSEAT, title="Trial", **changes):
    return match_from(setup_of(drawing, **changes), seed, seats, title)


def played(scenario="bridge", seed=3, seats=HOTSEAT, plies=10_000):
    """A shipped skirmish between two `plain` players, to its end or for so many plies."""
    match = Match.of(find_scenario(scenario), seats, seed)
    while not match.state.result and len(match.history) < plies:
        match.play(choose("plain", match.state, seed))
    return match


def random_match(seed, plies, listener=None):
    random = Random(seed)
    match = match_from(random_setup(random), seed)
    match.listeners += [listener] if listener else []
    while not match.state.result and len(match.history) < plies:
        match.play(random_command(match.battle, random))
    return match


def with_corrected_rule(match):
    """As if a withering hit had always been worth more than it was when this was played."""
    path = save_named(match, "old")
    document = json.loads(path.read_bytes())
    document["start"]["rules"]["values"]["withering"]["bonus"] += 1
    path.write_text(json.dumps(document))
    return path


def comeback():
    """A leads, is crashed by B in round 1, and is finished in round 2."""
    match = staged_match("A.B")
    match.play(Dash(to=(1, 0)))
    match.play(PlainAttack(target="B", rolls={"attack": 9, "damage": 1}))
    match.play(End())
    match.play(PlainAttack(target="A", rolls={"attack": 9, "damage": 12}))
    match.play(End())
    match.play(PlainAttack(target="A", kind="decisive", rolls={"attack": 9, "damage": 20}))
    return match


def missed_chance(seats=HOTSEAT):
    """A could all but finish B and ends its turn instead, and B then finishes A."""
    ready = {"initiative": 25, "wounds": 4}
    match = staged_match("AB", seats=seats, A=ready, B=ready | {"initiative": 24})
    match.play(End())
    match.play(PlainAttack(target="A", kind="decisive", rolls={"attack": 9, "damage": 20}))
    return match
