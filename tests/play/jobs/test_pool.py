import os
import subprocess
import sys
import time
from concurrent.futures import CancelledError
from pathlib import Path

import psutil
import pytest

from game.model.message import BadInput
from game.play.jobs.pickled_once import PickledOnce
from game.play.jobs.pool import WorkerPool
from game.play.jobs.workers import WorkerDied, WorkerFailed
from game.play.launch import find_file


@pytest.fixture
def pool():
    pool = WorkerPool(1)
    yield pool
    pool.shutdown(cancel_futures=True)


def test_leaving_the_pool_finishes_its_jobs_and_ends_its_workers():
    with WorkerPool(2) as pool:
        futures = [pool.submit(os.getpid) for _ in range(6)]
    assert not any(psutil.pid_exists(future.result(0)) for future in futures)
    with pytest.raises(RuntimeError):
        pool.submit(os.getpid)


def test_a_dead_worker_fails_only_the_job_that_it_had(pool):
    before, fatal, after = pool.submit(abs, -1), pool.submit(os._exit, 1), pool.submit(abs, -2)
    assert (after.result(60), before.result()) == (2, 1)
    assert isinstance(fatal.exception(), WorkerDied)


def started(pool, marker):
    """A job that tells which process has it, and then hangs, though only the first time."""
    code = (
        f"import os, pathlib, time\nmarker = pathlib.Path({str(marker)!r})\n"
        "if not marker.exists(): marker.with_suffix('.pid').write_text(str(os.getpid()));"
        " marker.touch(); time.sleep(600)"
    )
    job = pool.submit(exec, code, {})
    while not marker.exists():
        assert not job.done()
        time.sleep(0.01)
    return job, psutil.Process(int(marker.with_suffix(".pid").read_text()))


def test_a_job_whose_worker_is_killed_is_run_again(pool, tmp_path):
    job, worker = started(pool, tmp_path / "marker")
    worker.kill()
    assert job.exception(60) is None


def test_cancelling_a_running_job_kills_it_and_the_spare_takes_over(tmp_path):
    with WorkerPool(1, keep_spare=True) as pool:
        job, worker = started(pool, tmp_path / "marker")
        before = {each.pid for each in psutil.Process().children()}
        job.cancel()
        assert pool.submit(os.getpid).result(60) in before - {worker.pid}
        assert isinstance(job.exception(), CancelledError) and not worker.is_running()
        workers = {each.pid for each in psutil.Process().children()} - before
    assert len(workers) == 1 and not psutil.pid_exists(*workers)


def test_bad_input_is_raised_as_it_is_and_any_other_error_with_its_traceback(pool):
    assert isinstance(pool.submit(find_file, "nowhere").exception(60), BadInput)
    assert "Traceback" in str(pool.submit(int, "x").exception(60))


def test_a_shutdown_that_cancels_kills_the_running_job(pool):
    worker = pool.submit(os.getpid).result(60)
    running, queued = pool.submit(time.sleep, 600), pool.submit(time.sleep, 600)
    while not running.running():
        time.sleep(0.01)
    pool.shutdown(cancel_futures=True)
    assert not psutil.pid_exists(worker)
    assert isinstance(running.exception(0), WorkerFailed) and queued.cancelled()


def test_a_shared_argument_is_one_object_in_a_worker(pool):
    shared = PickledOnce([])
    assert pool.submit(id, shared).result(60) == pool.submit(id, shared).result(60)


PARENT = """
import os, sys, time
from game.play.jobs.pool import WorkerPool

pool = WorkerPool(1)
print(pool.submit(os.getpid).result(), flush=True)
for _ in range(100):
    pool.submit(time.sleep, 1)
sys.stdin.readline()
"""


@pytest.mark.parametrize("killed", [False, True])
def test_workers_end_with_their_parent(killed):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    parent = subprocess.Popen(
        [sys.executable, "-c", PARENT], cwd=Path(__file__).parents[3], **pipes
    )
    assert int(parent.stdout.readline())
    if killed:
        parent.kill()
    # The worker holds these pipes too, so they close only once it has gone.
    assert parent.communicate(timeout=30) == (b"", b"")
