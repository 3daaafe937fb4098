import time

import pytest

from game.ai.players import plan, whim_for
from game.play.thinker import InProcessThinker, Thinker
from game.play.workers import WorkerFailed
from tests.staging import staged


@pytest.fixture(scope="module")
def thinker():
    thinker = Thinker()
    yield thinker
    thinker.close()


def awaited(poll):
    for _ in range(6000):
        if (answer := poll()) is not None:
            return answer
        time.sleep(0.01)
    raise TimeoutError


def test_the_worker_answers_only_the_latest_question_and_only_once(thinker):
    stale, fresh = staged("A...B").state(), staged("AB").state()
    thinker.ask("plain", stale)
    thinker.ask("plain", fresh)
    assert awaited(thinker.poll).do == "attack"
    assert thinker.poll() is None


def test_hints_and_moves_do_not_get_mixed_up(thinker):
    state = staged("AB").state()
    thinker.ask_hints(state)
    thinker.ask("plain", state)
    assert awaited(thinker.poll).do == "attack"
    assert len(awaited(thinker.poll_hints)) == 3


def test_a_cancelled_question_is_never_answered(thinker):
    thinker.ask("plain", staged("AB").state())
    thinker.cancel()
    thinker.ask_hints(staged("AB").state())
    awaited(thinker.poll_hints)
    assert thinker.poll() is None


def test_after_a_failure_the_next_question_is_answered(thinker):
    thinker.ask("nobody", staged("AB").state())
    with pytest.raises(WorkerFailed):
        awaited(thinker.poll)
    thinker.ask("plain", staged("AB").state())
    assert awaited(thinker.poll).do == "attack"


def test_a_plan_is_handed_over_a_command_at_a_time():
    battle, thinker = staged("A....B"), InProcessThinker()
    planned = plan("normal", battle.state(), whim_for(battle.state()))
    assert len(planned) > 1
    for command in planned:
        thinker.ask("normal", battle.state())
        assert thinker.poll() == command
        battle.play(command)


def test_a_failure_goes_to_whoever_asked_and_spares_the_other_questions(thinker):
    state = staged("A...B").state()
    thinker.ask("nobody", state)
    thinker.ask_threats(state, "red")
    assert awaited(thinker.poll_threats)[1, 0].by == ("B",)
    with pytest.raises(WorkerFailed):
        thinker.poll()
