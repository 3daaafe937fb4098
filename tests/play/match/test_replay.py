from game.play.match.replay import Replay
from tests.play.matches import comeback


def test_a_replay_jumps_by_rounds():
    replay = Replay(comeback())
    assert (replay.position, replay.round_start(forwards=True)) == (1, 6)
    replay.go_to(99)
    assert (replay.position, replay.next_ply, replay.round_start(forwards=False)) == (7, None, 6)
    replay.go_to(6)
    assert (replay.state.order.round, replay.round_start(forwards=False)) == (2, 1)
