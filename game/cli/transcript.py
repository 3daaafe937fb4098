"""A scripted run, for a person to read."""

import json
from collections.abc import Iterator

from game.files.content.rulesets import default_ruleset
from game.play.script.runner import PlayedStep, ScriptRun
from game.text.names import command_name
from game.text.narration import narrate, trace
from game.text.say import _


def transcript(run: ScriptRun) -> Iterator[str]:
    yield from trace(narrate(run.opening, default_ruleset()))
    state = run.battle.state()
    for number, played in enumerate(run.steps, 1):
        action = command_name(played.step.command, state)
        yield ""
        yield _("Step {number}: {action}", number=number, action=action)
        yield from trace(narrate(played.beats, default_ruleset()))
        if refusal := played.refusal:
            yield "  " + _("Refused ({code}): {reason}", code=refusal.family, reason=refusal)
        yield from failures(number, played)


def failures(number: int, played: PlayedStep) -> Iterator[str]:
    for each in played.mismatches:
        yield _(
            "FAILED at step {number}: {key} is {found}, but {expected} was expected.",
            number=number,
            key=each.key,
            found=_format_value(each.actual),
            expected=_format_value(each.expected),
        )


def verdict(run: ScriptRun) -> str:
    if not run.steps:
        return _("This scenario has no steps.")
    good = sum(not step.mismatches for step in run.steps)
    return _("Steps as expected: {good} of {count}.", good=good, count=len(run.steps))


def _format_value(value: object) -> str:
    return json.dumps("none" if value is None else value, ensure_ascii=False)
