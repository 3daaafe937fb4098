import os
import time

import psutil
import pytest

from game.ai.players import plan, rng_seed_for
from game.play.jobs.ai_client import AiClient
from game.play.jobs.inline import InlineExecutor
from game.play.jobs.pool import WorkerPool
from game.play.jobs.workers import WorkerFailed
from tests.staging import staged


@pytest.fixture(scope="module")
def ai_client():
    ai_client = AiClient()
    yield ai_client
    ai_client.close()


def awaited(poll):
    for _ in range(6000):
        if (answer := poll()) is not None:
            return answer
        time.sleep(0.01)
    raise TimeoutError


def test_the_worker_answers_only_the_latest_request_and_only_once(ai_client):
    stale, fresh = staged("A...B").state(), staged("AB").state()
    ai_client.ask("plain", stale)
    ai_client.ask("plain", fresh)
    assert awaited(ai_client.poll).do == "attack"
    assert ai_client.poll() is None


def test_hints_and_moves_do_not_get_mixed_up(ai_client):
    state = staged("AB").state()
    ai_client.ask_hints(state)
    ai_client.ask("plain", state)
    assert awaited(ai_client.poll).do == "attack"
    assert len(awaited(ai_client.poll_hints)) == 3


def test_a_cancelled_request_is_never_answered(ai_client):
    ai_client.ask("plain", staged("AB").state())
    ai_client.cancel()
    ai_client.ask_hints(staged("AB").state())
    awaited(ai_client.poll_hints)
    assert ai_client.poll() is None


def test_after_a_failure_the_next_request_is_answered(ai_client):
    ai_client.ask("nobody", staged("AB").state())
    with pytest.raises(WorkerFailed):
        awaited(ai_client.poll)
    ai_client.ask("plain", staged("AB").state())
    assert awaited(ai_client.poll).do == "attack"


def test_a_plan_is_handed_over_a_command_at_a_time():
    battle, ai_client = staged("A....B"), AiClient(InlineExecutor())
    planned = plan("normal", battle.state(), rng_seed_for(battle.state()))
    assert len(planned) > 1
    for command in planned:
        ai_client.ask("normal", battle.state())
        assert ai_client.poll() == command
        battle.play(command)


def test_a_failure_goes_to_whoever_asked_and_spares_the_other_requests(ai_client):
    state = staged("A...B").state()
    ai_client.ask("nobody", state)
    ai_client.ask_threats(state, "red")
    assert awaited(ai_client.poll_threats)[1, 0].by == ("B",)
    with pytest.raises(WorkerFailed):
        ai_client.poll()


def test_the_next_battle_does_not_wait_for_a_cancelled_move():
    ai_client = AiClient(pool := WorkerPool(1))
    pool.submit(abs, 0).result(60)
    ai_client._submit("plan", time.sleep, 600)
    while not ai_client._futures["plan"].running():
        time.sleep(0.01)
    ai_client.cancel()
    ai_client.ask("plain", staged("AB").state())
    assert awaited(ai_client.poll).do == "attack"
    ai_client.close()


def test_a_move_is_still_given_if_the_worker_has_died():
    ai_client = AiClient(pool := WorkerPool(1))
    psutil.Process(pool.submit(os.getpid).result(60)).kill()
    ai_client.ask("plain", staged("AB").state())
    assert awaited(ai_client.poll).do == "attack"
    ai_client.close()
