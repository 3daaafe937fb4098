"""The options that `sim` and `compare` share, and the matchup that they describe."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from game.ai.bans import Bans, bannable
from game.ai.players import DEFAULT_PLAYER, PLAYERS
from game.cli.options import side_and_value
from game.files.io.data_folder import exports_folder
from game.files.io.error_location import located
from game.files.io.writing import free_name
from game.files.scenario.scenario import Scenario
from game.files.schema.keywords import one_of, recognised
from game.model.message import BadInput, message
from game.play.match.match import HUMAN, MatchInfo, new_seed
from game.play.match.scene import Scene
from game.play.sim.batch import MAX_BATTLES
from game.play.sim.csv_export import SEPARATORS, Records, usual_separator, write_csv
from game.play.sim.playout import Matchup
from game.text.say import _

MAX_JOBS = 60

count_option = click.option(
    "-n",
    "count",
    type=click.IntRange(1, MAX_BATTLES),
    default=100,
    metavar="N",
    help=_("How many battles; 100 unless given."),
)
side_option = click.option(
    "--side",
    "sides",
    multiple=True,
    metavar="SIDE=PLAYER",
    help=_("Who plays a side: easy, normal (unless given), hard, master, plain or random."),
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help=_("How many processes play; one for each core unless given."),
)
ban_option = click.option(
    "--ban",
    "bans",
    multiple=True,
    metavar="SIDE=ACTION",
    help=_("Keep a side from an action, from clash, or from split (a second dash)."),
)
csv_option = click.option(
    "--csv",
    "csv_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=_("Write a row for each battle."),
)
separator_option = click.option(
    "--separator",
    type=click.Choice(list(SEPARATORS)),
    help=_("For the CSV file; unless given, the one that Excel expects in your region."),
)


def keep_rows(path: Path, records: Records, separator: str | None) -> None:
    """If the file was opened or spoilt during the batch, the rows go in another before it fails."""
    delimiter = SEPARATORS[separator or usual_separator()]
    try:
        write_csv(path, records, delimiter)
    except BadInput as error:
        for spare in map(free_name, (path, exports_folder() / path.name)):
            try:
                write_csv(spare, records, delimiter)
            except BadInput:
                continue
            raise BadInput(message("csv.elsewhere", cause=error.cause, file=spare), path) from error
        raise


def matchup_from_options(
    scenario: Scenario,
    sides: Sequence[str],
    bans: Sequence[str],
    seed: int | None,
    saves: Path | None = None,
) -> Matchup:
    """From the options as they were typed. Without a seed it takes the scenario's, or draws one."""
    if not scenario.has_enemies:
        raise BadInput(message("sim.one_team"), scenario.path)
    players = dict.fromkeys(scenario.sides, DEFAULT_PLAYER)
    for side, typed in _pairs(scenario, sides, "--side", "blue=hard"):
        if recognised(typed, [HUMAN]):
            raise BadInput(message("sim.human"), place="--side")
        players[side] = _one_of(typed, PLAYERS, "player", "--side")
    given = scenario.seed if seed is None else seed
    return Matchup(
        start=scenario.position if isinstance(scenario, Scene) else scenario.setup,
        players=players,
        bans=parse_bans(scenario, bans),
        seed=new_seed() if given is None else given,
        saves=saves,
        info=MatchInfo.of(scenario),
        join_battle=scenario.join_battle,
    )


def parse_bans(scenario: Scenario, typed: Sequence[str], option: str = "--ban") -> dict[str, Bans]:
    bans: dict[str, Bans] = {}
    for side, actions in _pairs(scenario, typed, option, "red=shove"):
        meant = {
            _one_of(each, bannable(scenario.setup.repertoire), "action", option)
            for each in actions.split(",")
        }
        bans[side] = bans.get(side, frozenset()) | meant
    return bans


def _pairs(
    scenario: Scenario, typed: Sequence[str], option: str, example: str
) -> Iterator[tuple[str, str]]:
    for each in typed:
        side, value = side_and_value(each, option, example)
        yield _one_of(side, list(scenario.sides), "side", option), value


def _one_of(typed: str, known: Sequence[str], what: str, option: str) -> str:
    with located(place=option):
        return one_of(typed, known, what)
