"""A game master's edits in a battle that is being played.

`python -m tests.play.lab.test_live_session 500` tries that many random ones.
"""

import sys
from random import Random

import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.battle import Battle
from game.battle.edits import Add, Remove, Set
from game.files.scenario.reader import find_scenario
from game.model.players import Players
from game.play.analysis.summary import summarise
from game.play.lab.live_session import LiveSession
from game.play.match.descriptions import describe_outcome
from game.play.match.match import Match, MatchInfo, Seat
from game.play.match.saving import Recorder, match_of
from game.play.match.seating import hardest_beaten, players_of, seat_players
from game.play.post.excerpts import rounds_of
from game.play.post.text import post_text
from tests.battle.playouts import random_setup
from tests.play.lab.test_round_trip import play_randomly
from tests.staging import staged


def at_the_table(drawing, **fighters):
    match = Match(staged(drawing, **fighters).state(), {"blue": Seat("easy")}, MatchInfo("Table"))
    seat_players(match, Players(game_master=True))
    return match, LiveSession(match)


def test_undo_stops_at_each_of_the_computers_rolls_and_at_nothing_else_that_it_did():
    match, session = at_the_table("AB ..")
    match.play(PlainAttack(target="B"))
    attacked = match.state
    match.play(End())
    match.play(Dash(to=(1, 1)))
    moved = match.state
    match.play(PlainAttack(target="A", react="none"))
    match.play(End())
    end = match.state
    for expected in (moved, attacked):
        session.undo()
        assert match.state == expected
    for expected in (moved, end):
        session.redo()
        assert match.state == expected


def test_what_was_undone_cannot_be_redone_once_play_has_gone_another_way():
    match, session = at_the_table("AB")
    match.play(PlainAttack(target="B"))
    session.undo()
    assert session.can_redo
    match.play(End())
    assert not session.can_redo


def test_join_battle_cannot_be_undone():
    assert not LiveSession(Match.of(find_scenario("duel"), {})).can_undo


def test_a_save_has_the_players_and_a_side_that_was_removed_comes_back_with_its_own():
    match, session = at_the_table("A.B.C")
    session.play(Add(id="wolf", side="green", at=(1, 0)))
    players = Players({"green": "hard"}, {"C": "normal"}, True, ("red",))
    seat_players(match, players)
    session.play(Remove(fighter="B"))
    loaded = match_of(Recorder(match).save())
    LiveSession(loaded).undo()
    sides = {"red": "human", "blue": "easy", "green": "hard"}
    assert players_of(loaded) == Players(sides, {"C": "normal"}, True, ("red",))
    assert loaded.restarted().game_master


def test_a_win_under_a_game_master_earns_no_star():
    match, session = at_the_table("AB")
    session.play(Set(fighter="B", wounds=6))
    match.play(PlainAttack(target="B", kind="decisive", rolls={"attack": 9, "damage": 3}))
    assert match.state.result.winner == "red"
    assert hardest_beaten(match, None) is None


def edit_at_random(seed):
    random = Random(seed)
    match = Match(Battle.begin(random_setup(random), seed).state(), {}, MatchInfo("Random"))
    play_randomly(LiveSession(match), random, 40)
    loaded = match_of(Recorder(match).save())
    assert not loaded.has_gaps
    assert loaded.state == match.state
    assert set(summarise(loaded).totals) == {each.id for each in match.state.fighters}
    assert describe_outcome(loaded)
    for excerpt in rounds_of(match.history, match.state, match.info).values():
        assert post_text(excerpt)


@pytest.mark.parametrize("seed", range(12))
def test_a_battle_with_any_edits_is_saved_summed_up_and_posted(seed):
    edit_at_random(seed)


if __name__ == "__main__":
    for each in range(int(sys.argv[1])):
        edit_at_random(each)
