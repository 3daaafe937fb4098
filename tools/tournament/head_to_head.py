"""One player against another on paired seeds, with each result kept on disk as it comes."""

from collections.abc import Sequence
from concurrent.futures import as_completed
from contextlib import suppress
from hashlib import blake2b
from itertools import count, islice
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

import msgspec
from msgspec import Struct

from game.ai.evaluation.chances.model import WEIGHTS_FILE
from game.ai.players import Player
from game.battle.battle import Battle
from game.files.scenario.reader import find_scenario
from game.play.analysis.review.dice_luck import luck_of
from game.play.jobs.pool import WorkerPool
from game.play.sim.playout import Matchup, play_battle
from tools.tournament.earlier import ROOT

_DECIDE_A_BATTLE = ("ai", "battle", "board", "model", "rules")


class Pairing(Struct, frozen=True):
    """The player has one team and its rival the rest, or the reverse if they have `swapped`."""

    skirmish: str
    number: int
    swapped: bool


class Score(Struct, frozen=True):
    """For the player. `luck` is what the dice added to its chance of winning."""

    pairing: Pairing
    won: bool
    luck: float
    turns: int
    seconds: float
    slowest_turn: float


def pairings(skirmishes: Sequence[str], battles: int) -> list[Pairing]:
    """Round and round the skirmishes, so that a run cut short is still even."""
    every = (Pairing(s, n, swap) for n in count(1) for s in skirmishes for swap in (False, True))
    return list(islice(every, battles + battles % 2))


def play(pairing: Pairing, player: str | Player, rival: str | Player, seed: int) -> Score:
    setup = find_scenario(pairing.skirmish).setup
    team_of = Matchup(start=setup).teams
    teams = list(dict.fromkeys(team_of.values()))
    own = {teams[pairing.number % len(teams)]}
    own = set(teams) - own if pairing.swapped else own
    players = {side: player if team in own else rival for side, team in team_of.items()}
    matchup = Matchup(start=setup, players=players, seed=seed, timed=True)
    start, commands, record = play_battle(matchup, pairing.number)
    sides = [side for side, team in team_of.items() if team in own]
    battle = Battle(start)
    battle.play(commands[0])
    luck = luck_of(battle.state(), commands[1:])
    return Score(
        pairing,
        won=record.winner in own,
        luck=sum(luck.get(team, 0) for team in sorted(own)),
        turns=sum(record.actions[side].get("end", 0) for side in sides),
        seconds=sum(record.thinking[side] for side in sides),
        slowest_turn=record.slowest_turn,
    )


def scores(
    wanted: Sequence[Pairing],
    player: str | Player,
    rival: str | Player,
    seed: int,
    jobs: int,
    file: Path,
) -> list[Score]:
    """Plays those that the file lacks. After Ctrl-C, it gives those that it has."""
    file.parent.mkdir(parents=True, exist_ok=True)
    pool = WorkerPool(jobs)
    with file.open("a+b", buffering=0) as kept, suppress(KeyboardInterrupt):
        kept.seek(0)
        found = {s.pairing: s for s in msgspec.json.Decoder(Score).decode_lines(kept.read())}
        missing = (each for each in wanted if each not in found)
        for future in as_completed([pool.submit(play, p, player, rival, seed) for p in missing]):
            score = future.result()
            kept.write(msgspec.json.encode(score) + b"\n")
            found[score.pairing] = score
    pool.shutdown(cancel_futures=True)
    return [found[each] for each in wanted if each in found]


def code_digest() -> str:
    """Results are taken up again only by the code that gave them."""
    sources = (file for each in _DECIDE_A_BATTLE for file in (ROOT / "game" / each).rglob("*.py"))
    files = [WEIGHTS_FILE, *sorted(sources)]
    return blake2b(b"".join(map(Path.read_bytes, files)), digest_size=4).hexdigest()


def without_luck(played: Sequence[Score]) -> str:
    """The share of wins less the mean luck, which has about the same mean and less noise."""
    values = [each.won - each.luck for each in played]
    if len(values) < 2:
        return ""
    return f"{fmean(values):.1%} ± {196 * stdev(values) / sqrt(len(values)):.1f}"
