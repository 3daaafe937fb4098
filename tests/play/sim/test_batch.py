import csv
import os
from concurrent.futures import Executor, Future

import psutil
import pytest
from msgspec.structs import replace

from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.state.components import Seed
from game.battle.state.goals import Goals
from game.play.jobs.pool import WorkerPool
from game.play.jobs.workers import WorkerFailed
from game.play.sim.batch import Batch
from game.play.sim.csv_export import write_csv
from game.play.sim.playout import Matchup, simulate
from game.play.sim.tally import Comparison, Rate, Tally
from game.text.say import say
from tests.ai.turns import SKILLED
from tests.staging import setup_of, staged

PLAIN = {"red": "plain", "blue": "plain"}


def duel(**changes):
    return Matchup(start=setup_of("A..B", A=SKILLED, B=SKILLED), players=PLAIN, **changes)


def test_workers_give_the_same_records_as_this_process():
    matchups = [duel(seed=4), replace(duel(seed=4), players={"red": "random", "blue": "plain"})]
    alone, shared = (Batch(matchups, 6, jobs).finish() for jobs in (0, 2))
    assert [alone.records(n) for n in (0, 1)] == [shared.records(n) for n in (0, 1)]
    assert [r.seed for r in alone.records(0)] == [r.seed for r in alone.records(1)]
    assert len({r.seed for r in alone.records()} | {duel(seed=5).seed_of(1)}) == 7


def test_a_cancelled_batch_keeps_what_has_come_in():
    with Batch([duel()], 100_000, 1) as batch:
        while not batch.poll(1.0):
            assert not batch.done
    played = batch.played
    assert batch.done and 0 < played < batch.count
    assert batch.poll() == 0 and len(batch.records()) == played


def test_killing_a_worker_changes_no_result():
    pool = WorkerPool(1)
    worker = psutil.Process(pool.submit(os.getpid).result(60))
    batch = Batch([duel()], 12, 1, pool)
    while not batch.played:
        batch.poll(1.0)
    worker.kill()
    assert batch.finish().records() == Batch([duel()], 12, 0).finish().records()
    assert (batch.played, batch.loss_warning()) == (12, None)


def test_a_battle_that_goes_wrong_in_a_worker_is_reported():
    with pytest.raises(WorkerFailed, match="KeyError"):
        Batch([replace(duel(), players={"red": "nobody"})], 2, 1).finish()


def test_a_position_is_played_on_with_new_dice_even_in_a_sandbox():
    state = staged("AB", A={"initiative": 30, **SKILLED}, B={"wounds": 5}).state()
    state = replace(state, goals=Goals(sandbox=True))
    batch = Batch([Matchup(start=state, players=PLAIN)], 20, 0).finish()
    tally = Tally(batch.records())
    assert tally.wins("red").count > 16 and tally.median_rounds == 1 and len(tally.rounds) > 1
    reseeded = Matchup(start=replace(state, seed=Seed(9, 9)), players=PLAIN)
    assert simulate(reseeded, 1) == batch.records()[0]


def test_three_dashes_in_a_turn_are_one_split_and_the_last_round_is_a_timeout():
    def pace(world, rng, banned):
        x = world[world.order.active].at[0]
        return Dash(to=(x, 1)), Dash(to=(x, 2)), Dash(to=(x, 0)), End()

    setup = setup_of("A.B ... ...", A={"athletics": 9}, rules={"battle": {"rounds": 2}})
    record = simulate(Matchup(start=setup, players={"red": pace, "blue": lambda *_: (End(),)}), 1)
    assert record.actions == {"red": {"dash": 6, "split": 2, "end": 2}, "blue": {"end": 2}}
    assert (record.winner, record.timed_out, record.rounds) == (None, True, 2)


@pytest.mark.parametrize(
    ("count", "of", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0.0, 0.1611)), (29, 29, (0.883, 1.0)), (0, 0, (0, 1))],
)
def test_intervals_are_wilsons(count, of, interval):
    assert Rate(count, of).interval == pytest.approx(interval, abs=1e-4)


def compared(both, only_a, only_b, neither):
    won, lost = (replace(simulate(duel(), 1), winner=team) for team in ("red", None))
    pairs = [(won, won)] * both + [(won, lost)] * only_a + [(lost, won)] * only_b
    return Comparison.of(*zip(*pairs, *[(lost, lost)] * neither, strict=True), "red")


def test_a_comparison_goes_by_the_seeds_that_differ():
    assert compared(45, 1, 9, 45).p_value == pytest.approx(22 / 1024)
    assert say(compared(45, 1, 9, 45).verdict).startswith("More than noise: B wins 8 points more")
    assert "less often" in say(compared(45, 9, 1, 45).verdict)
    assert "may be only noise" in say(compared(20, 26, 34, 20).verdict)
    assert say(compared(5, 0, 0, 5).verdict) == "No difference: all 10 battles ended alike in both."


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize("side", ["=cmd()", "+1", " -1", "@a", "\t=1", "a;=1", "a,=1", "città"])
def test_no_cell_is_a_formula_wherever_the_reader_splits(tmp_path, side, separator):
    setup = setup_of("AB", A={"side": side, "initiative": 60, **SKILLED})
    record = simulate(Matchup(start=setup, players={side: "plain", "blue": "random"}), 1)
    write_csv(tmp_path / "out.csv", {side: [record]}, separator)
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    heading, row = csv.reader(lines, delimiter=separator)
    assert len(heading) == len(row) and row[heading.index("winner")][-1] == side[-1]
    for split_at in ",;":
        cells = [cell for row in csv.reader(lines, delimiter=split_at) for cell in row]
        assert not [cell for cell in cells if cell.strip(' "').startswith(tuple("=+-@"))]


def test_a_long_batch_submits_only_a_few_battles_ahead():
    class Stalled(Executor):
        submitted = 0

        def submit(self, *_job):
            self.submitted += 1
            return Future()

    batch = Batch([duel()], 100_000, 2, executor := Stalled())
    assert (batch.poll(), batch.poll(), executor.submitted) == (0, 0, 8)
