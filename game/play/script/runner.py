"""Playing a scenario's steps, and checking what each expects."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.battle.battle import Battle, Beat
from game.battle.commands.command import Refused
from game.battle.edits import Resume
from game.files.io.error_location import in_entry, located
from game.files.scenario.scenario import Scenario, ScenarioStep
from game.model.message import Message
from game.play.match.scene import DEFAULT_SEED, scripted
from game.play.script.json_report import Report, state_report

__all__ = ["PlayedStep", "ScriptRun", "mismatches_of", "run_script", "scripted"]


class Mismatch(Struct, frozen=True):
    key: str
    expected: object
    actual: object


class PlayedStep(Struct, frozen=True):
    step: ScenarioStep
    beats: tuple[Beat, ...]
    refusal: Message | None
    report: Report
    mismatches: tuple[Mismatch, ...]


class ScriptRun(Struct, frozen=True):
    """`battle` stands as the last step left it."""

    battle: Battle
    opening: tuple[Beat, ...]
    start: Report
    steps: tuple[PlayedStep, ...]

    @property
    def failed(self) -> bool:
        return any(step.mismatches for step in self.steps)


def run_script(scenario: Scenario, seed: int | None = None) -> ScriptRun:
    """Without any seed a script still gives the same result each time."""
    given = scenario.seed if seed is None else seed
    battle = Battle(scenario.setup.initial_state(DEFAULT_SEED if given is None else given))
    with located(scenario.path):
        opening = battle.play_in_beats(scenario.setup.opening())
        start = state_report(battle)
        steps = []
        for number, step in enumerate(scenario.steps, 1):
            with in_entry("step", number):
                steps.append(_play(battle, step if seed is None else _unseeded(step)))
    return ScriptRun(battle, opening, start, tuple(steps))


def _unseeded(step: ScenarioStep) -> ScenarioStep:
    """A seed that is asked for goes before the one that the file resumes with."""
    if isinstance(step.command, Resume):
        return replace(step, command=replace(step.command, seed=None))
    return step


def _play(battle: Battle, step: ScenarioStep) -> PlayedStep:
    try:
        beats, refusal = battle.play_in_beats(scripted(step.command)), None
    except Refused as refused:
        beats, refusal = (), refused.reason
    report = state_report(battle, (beat.event for beat in beats), refusal)
    mismatches = mismatches_of({"refused": None} | step.expect, report)
    return PlayedStep(step, beats, refusal, report, tuple(mismatches))


def mismatches_of(expected: Report, report: Report, path: str = "") -> Iterator[Mismatch]:
    for key, wanted in expected.items():
        actual = report.get(key)
        name = path if key in ("rolls", "fighters") and not path else f"{path}.{key}".lstrip(".")
        if isinstance(wanted, bool):
            # A status is true if it is listed, and a roll if it was made.
            actual = key in report.get("status", report)
        if isinstance(wanted, dict):
            yield from mismatches_of(wanted, actual or {}, name)
        elif actual != wanted:
            yield Mismatch(name, wanted, actual)
