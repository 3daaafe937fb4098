from random import Random

from game.battle.actions.concede import Concede
from game.play.generator.pool_draft import PoolDraft, next_in_series
from game.play.match.match import Seat
from game.play.match.saving import Recorder, match_of

SEATS = {"red": Seat(name="Ada"), "blue": Seat(name="Bo")}


def drafted(handicap=0):
    draft = PoolDraft.dealt(Random(1), handicap)
    while draft.turn:
        draft = draft.picked(draft.choices(draft.turn)[-1])
    return draft


def test_red_picks_one_and_then_each_picks_two_until_the_points_run_out():
    draft = drafted()
    assert [side for side, _ in draft.picks][:6] == ["red", "blue", "blue", "red", "red", "blue"]
    assert len({role for _, role in draft.picks}) == len(draft.picks)
    assert all(draft.points_left(side) >= 0 and not draft.choices(side) for side in SEATS)


def test_a_handicap_is_more_points_for_one_side():
    even, tilted = PoolDraft.dealt(Random(1)), PoolDraft.dealt(Random(1), -15)
    assert [tilted.points_left(side) - even.points_left(side) for side in SEATS] == [15, 0]


def test_the_first_to_win_two_takes_the_series_and_a_save_keeps_the_score():
    draft = drafted()
    match = draft.first_battle(SEATS)
    for loser in ("red", "blue"):
        match.play(Concede(side=loser))
        assert match.series_winner is None
        last, match = match, match_of(Recorder(next_in_series(match)).save())
        assert match.state.grid != last.state.grid
        assert [f.identity for f in match.state.fighters] == [
            f.identity for f in last.state.fighters
        ]
        for side in SEATS:
            roles = [f.identity.figure for f in match.state.fighters if f.identity.side == side]
            assert sorted(roles) == sorted(draft.squad(side))
    match.play(Concede(side="red"))
    assert match.series_winner == "blue"
    assert match.rematch().info.best_of == 0
