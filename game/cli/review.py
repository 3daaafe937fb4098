"""`contrasto review`: a saved battle's chances, and its skill apart from its luck."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

import click

from game.ai.evaluation.chances.win_chance import win_chances
from game.battle.commands.command import command_from
from game.cli.help import examples
from game.cli.options import json_option, print_json
from game.cli.progress import progress_bar
from game.files.user.saves.folder import find_battle
from game.play.analysis.chances import TurnChances, chances_by_turn
from game.play.analysis.review import wording
from game.play.analysis.review.review import JudgedTurn, Review
from game.play.match.descriptions import describe_outcome, describe_seats
from game.play.match.match import Match
from game.play.match.saving import load_match
from game.play.sim.batch import cores
from game.text.names import side_name
from game.text.say import _, percent, translate_name

_DECIMALS = 9


@click.command(
    "review",
    short_help=_("Review a saved battle: chances, mistakes and luck."),
    help=_(
        "Estimate each team's chance of winning through a saved battle, what each side's choices"
        " cost, and what the dice gave it. SAVE is a file, the name that you saved it under,"
        " or the battle's title."
    ),
    epilog=examples('review "before the charge"', "review battles/0001.json --json --quick"),
)
@click.argument("save", metavar="SAVE")
@json_option
@click.option("--quick", is_flag=True, help=_("Only the chances of winning."))
def command(save: str, as_json: bool, quick: bool) -> None:
    match = load_match(find_battle(save, translate_name))
    chances = chances_by_turn(match)
    review = None if quick else _reviewed(match, quiet=as_json)
    if as_json:
        print_json(_document(chances, review))
    else:
        click.echo("\n".join(_report(match, chances, review)))


def _reviewed(match: Match, quiet: bool) -> Review:
    with (
        closing(Review(match, cores() if cores() > 1 else 0)) as review,
        progress_bar(_("Turns"), quiet) as progress,
    ):
        bar = progress.add_task("", total=len(review.turns))
        while not review.done:
            review.poll(0.2)
            progress.update(bar, completed=len(review.judged))
    return review


def _document(chances: Sequence[TurnChances], review: Review | None) -> dict[str, object]:
    document: dict[str, object] = {
        "chances": [{"step": c.step, "round": c.round, "teams": c.teams} for c in chances]
    }
    if review:
        document["turns"] = [_turn_entry(review.judged[each.step]) for each in review.turns]
        document["sides"] = {
            side: {"cost": round(each.cost, _DECIMALS), "luck": round(each.luck, _DECIMALS)}
            for side, each in review.accounts().items()
        }
    return document


def _turn_entry(judged: JudgedTurn) -> dict[str, object]:
    turn = judged.turn
    return {
        "step": turn.step,
        "side": turn.side,
        "fighter": turn.fighter,
        "cost": round(judged.cost, _DECIMALS),
        "played": [each.step() for each in turn.commands],
        # msgspec omits a default only if it is that very object, which a worker's copy is not.
        "best": [command_from(each.step()).step() for each in judged.best],
    }


def _report(match: Match, chances: Sequence[TurnChances], review: Review | None) -> Iterator[str]:
    yield from (translate_name(match.info.title), describe_seats(match.seats))
    yield describe_outcome(match)
    if match.has_gaps:
        yield _("The rules have changed since: part of this battle cannot be replayed.")
    yield from ("", _("Estimated chance of winning"))
    for number, first in sorted({each.round: each for each in reversed(chances)}.items()):
        yield _chances_row(_("Round {round}", round=number), first.teams)
    if match.state.result:
        yield _chances_row(_("At the end"), win_chances(match.state))
    if review:
        yield from _accounts(review)


def _chances_row(when: str, chances: Mapping[str, float]) -> str:
    teams = (f"{side_name(team)} {percent(chance)}" for team, chance in chances.items())
    return f"  {when}: {', '.join(teams)}"


def _accounts(review: Review) -> Iterator[str]:
    yield from ("", wording.disclaimer())
    for side, account in review.accounts().items():
        yield ""
        yield _(
            "{side}: choices {cost}, dice {luck}, {n:mistake|mistakes}",
            side=side_name(side),
            cost=wording.points(-account.cost),
            luck=wording.points(account.luck),
            n=account.mistakes,
        )
        yield f"  {wording.verdict(review, side)}"
        yield f"  {wording.ledger_line(review, side)}"
        for judged in review.costliest(side):
            turn, state = judged.turn, review.match.state_at(judged.worst_step)
            played = wording.commands_name(turn.commands_from(judged.worst_step), state)
            better = wording.commands_name(judged.worst.better, state)
            title, cost = wording.turn_title(turn, state), wording.points(-judged.cost)
            yield f"  {title}: {cost}. {wording.rating(judged)}."
            if attack := wording.attack_answered(state):
                yield f"    {_('In answer to')}: {attack}"
            yield f"    {_('Played')}: {played}"
            yield f"    {wording.better_label(judged)}: {better}. {wording.why(judged)}"
        for turn in review.swings(side):
            title = wording.turn_title(turn, review.match.state_at(turn.step))
            luck = _("dice {points}", points=wording.points(review.luck_in(turn, side)))
            yield f"  {title}: {luck}"
