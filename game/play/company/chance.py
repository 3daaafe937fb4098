"""The dice of a run outside its battles."""

from random import Random

from game.files.user.company_runs import CompanyRun


def draw_for(run: CompanyRun, purpose: str) -> Random:
    """The same for the same purpose before the same battle, however often it is asked for."""
    return Random(f"{run.seed}/{len(run.chapters)}/{purpose}")
