"""`contrasto replay`: print a saved battle."""

import click

from game.cli.help import examples
from game.cli.options import json_option, print_json
from game.files.content.rulesets import default_ruleset
from game.files.user.saves.folder import find_battle
from game.play.match.descriptions import describe_outcome, describe_seats
from game.play.match.match import Gap, Match
from game.play.match.saving import load_match
from game.play.script.json_report import state_report
from game.text.narration import narrate, trace
from game.text.say import _, translate_name


@click.command(
    "replay",
    short_help=_("Replay a saved battle, without a window."),
    help=_(
        "Replay a saved battle and explain each roll. SAVE is a file, the name that you saved"
        " it under, or the battle's title. The JSON is the battle's last state."
    ),
    epilog=examples('replay "before the charge"', "replay battles/0001.json --json"),
)
@click.argument("save", metavar="SAVE")
@json_option
def command(save: str, as_json: bool) -> None:
    match = load_match(find_battle(save, translate_name))
    if as_json:
        events = [beat.event for ply in match.history[1:][-1:] for beat in ply.beats]
        print_json(state_report(match.battle, events))
    else:
        click.echo("\n".join(_transcript(match)))


def _transcript(match: Match) -> list[str]:
    lines = [translate_name(match.info.title), describe_seats(match.seats), ""]
    for ply in match.history:
        if isinstance(ply.command, Gap):
            lines.append(_("The rules have changed since: part of this battle cannot be replayed."))
        lines += trace(narrate(ply.beats, default_ruleset()))
    lines += "", describe_outcome(match)
    if decider := match.state.decider:
        lines.append(_("Unfinished: {fighter:name} decides next.", fighter=decider.identity.name))
    return lines
