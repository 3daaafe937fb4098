"""Self-play, then the fit, then the weights file, then a report on battles left out of it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import msgspec
import numpy as np
from msgspec.structs import replace
from platformdirs import user_cache_path

from game.ai.evaluation.chances.model import WEIGHTS_FILE, Weights
from tools.chances import scoring
from tools.chances.battles import PLACES, Split, matchup
from tools.chances.errors import COVERAGE, Residual, residuals
from tools.chances.fitting import Recipe, fit
from tools.chances.samples import SampledBattle, replayed, sampled
from tools.chances.self_play import saved_battle

STAGES = ("validate", "fit", "report")

_MID_TURN = 0.2
_FOLDS = 3
_BATTLES_FOR_ERROR = 40


class Training:
    """Each public method is a stage."""

    def __init__(self, folder: Path, counts: dict[Split, int], weights_file: Path) -> None:
        self._folder, self._counts, self._weights_file = folder, counts, weights_file
        self._training = self._sampled("training", _MID_TURN)

    def validate(self) -> None:
        """Features and the recipe are chosen by this, which never opens a held-out battle."""
        places, comparisons = list(dict.fromkeys(PLACES["training"])), []
        for fold in range(_FOLDS):
            left_out = places[fold::_FOLDS]
            kept = [each for each in self._training if each.place not in left_out]
            models = scoring.learnt(fit(kept, Recipe())), scoring.reference(kept)
            tested = [each for each in self._training if each.place in left_out]
            comparisons += scoring.compared(tested, *models)
        _print(scoring.table(comparisons))

    def fit(self) -> None:
        weights = fit(self._training, Recipe())
        sizes = [each.at_even_chances for each in self._residuals("training", weights)]
        weights = replace(weights, error=round(float(np.quantile(sizes, COVERAGE)), 4))
        self._weights_file.write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
        click.echo(f"Wrote {self._weights_file}, from {len(self._training)} battles.")

    def report(self) -> None:
        weights = msgspec.json.decode(self._weights_file.read_bytes(), type=Weights)
        battles, reference = self._sampled("held-out", 0.0), scoring.reference(self._training)
        _print(scoring.table(scoring.compared(battles, scoring.learnt(weights), reference)))
        fed = scoring.reference(self._training, len(self._training))
        brier = scoring.brier([scoring.score(each, fed) for each in battles])
        click.echo(f"Fitted to all the training battles, the reference scores {brier:.4f}.")
        found = self._residuals("held-out", weights)
        within = np.mean([each.at_even_chances <= weights.error for each in found])
        usual = np.mean([abs(each.change) for each in found])
        click.echo(
            f"In {len(found)} turns the error is {100 * usual:.1f} points on average, and"
            f" {within:.1%} are within the margin: {100 * weights.error:.1f} at even chances."
        )

    def _sampled(self, split: Split, mid_turn: float) -> list[SampledBattle]:
        with click.progressbar(range(1, self._counts[split] + 1), label=split) as numbers:
            return [sampled(saved_battle(self._folder, split, n), mid_turn) for n in numbers]

    def _residuals(self, split: Split, weights: Weights) -> list[Residual]:
        """Of battles that `normal` played all through."""
        numbers = [n for n in range(1, self._counts[split] + 1) if not matchup(split, n).players]
        paths = (saved_battle(self._folder, split, n) for n in numbers[:_BATTLES_FOR_ERROR])
        return [each for path in paths for each in residuals(replayed(path), weights)]


def _print(rows: Iterable[scoring.Row]) -> None:
    for index, row in enumerate(rows):
        click.echo(f"| {' | '.join(map(str, row))} |")
        if not index:
            click.echo("| --- " * len(row) + "|")


@click.command(help="Learn the win chance. STAGES are fit and report unless some are named.")
@click.argument("stages", nargs=-1, type=click.Choice(STAGES))
@click.option("--training", type=click.IntRange(20), default=420, help="Battles to learn from.")
@click.option("--held-out", type=click.IntRange(1), default=600, help="Battles to report on.")
@click.option(
    "--battles",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_cache_path("contrasto") / "self-play",
    help="Where the battles are kept. Only those that are missing are played.",
)
@click.option("--weights", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS_FILE)
def main(stages: Sequence[str], training: int, held_out: int, battles: Path, weights: Path) -> None:
    run = Training(battles, {"training": training, "held-out": held_out}, weights)
    for stage in stages or STAGES[1:]:
        getattr(run, stage)()


if __name__ == "__main__":
    main()
