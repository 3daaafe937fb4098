"""What each table measures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from random import Random

from msgspec.structs import replace

from game.ai.bans import CLASH, NO_BANS, SPLIT, Bans
from game.ai.players import Player
from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.setup import Setup
from game.files.content.reader import shipped_content
from game.files.scenario.reader import find_scenario
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.model.grid import Grid
from game.play.jobs.pool import WorkerPool
from game.play.sim.batch import Batch
from game.play.sim.playout import BattleRecord, Matchup
from game.play.sim.tally import Rate, Tally
from tools.cheap_tactics import OPPONENT, TACTICS, TRICKSTER, mustering, points
from tools.manual_tables import Row
from tools.tournament import head_to_head
from tools.tournament.bans import TrialCache, active_signatures, setup_of, trials
from tools.tournament.earlier import player_named

TABLES = {
    **dict.fromkeys(("master", "matches", "tactics"), "opponent.md"),
    **dict.fromkeys(("skirmishes", "heroic", "bans"), "battles.md"),
    **dict.fromkeys(("speed", "scaling"), "performance.md"),
}
"""Each with its page of the manual."""
MASTER_MATCH = ("master", "hard@9d7d903")
FIRST_TEN = (
    *("aerie", "ambush", "bridge", "burning_hall", "cavalry"),
    *("duel", "ford", "last_stand", "pit", "tavern"),
)
"""The skirmishes that `master` and `heroic` pool, as their targets were set on these."""
MATCHES = (
    ("easy", "random", {"duel": 90, "bridge": 90}),
    ("normal", "plain", {"duel": 65, "bridge": 75}),
    ("hard", "plain", {"duel": 70, "bridge": 85}),
    ("hard", "normal", {"bridge": 60}),
)
_HORDE = ("duellist", "archer", "axeman", "knight", "rogue", "mage")


class Tournament:
    """Each public method yields one table: its headings, then its rows."""

    def __init__(
        self,
        battles: int,
        jobs: int,
        seed: int,
        only: Sequence[str],
        players: tuple[str, str],
        cache: Path,
    ) -> None:
        self._players, self._cache = players, cache
        self._battles, self._jobs, self._seed, self._only = battles, jobs, seed, only

    def _play(self, matchups: Sequence[Matchup]) -> list[list[BattleRecord]]:
        """The matchups share the battles between them, each on seeds of its own.

        Ctrl-C cuts a row short, with the battles that it has.
        """
        count = -(-self._battles // len(matchups))
        seeded = [
            replace(each, seed=self._seed + index, timed=True)
            for index, each in enumerate(matchups)
        ]
        batch = Batch(seeded, count, self._jobs if self._jobs > 1 else 0)
        with batch, suppress(KeyboardInterrupt):
            batch.finish()
        return [batch.records(index) for index in range(len(matchups))]

    def _wanted(self, *names: str) -> bool:
        return not self._only or "/".join(names) in self._only or names[0] in self._only

    def master(self) -> Iterator[Row]:
        title = "`{}` against `{}`".format(*self._players)
        yield title, "battles", "wins (95% interval)", "less luck", "a turn", "slowest turn"
        skirmishes = [each.id for each in _skirmishes(self._only or FIRST_TEN)]
        player, rival = (player_named(each, self._cache) for each in self._players)
        name = "-".join([*self._players, str(self._seed), head_to_head.code_digest()])
        wanted, file = (
            head_to_head.pairings(skirmishes, self._battles),
            self._cache / f"{name}.jsonl",
        )
        every = head_to_head.scores(wanted, player, rival, self._seed, self._jobs, file)
        rows = {f"`{key}`": [s for s in every if s.pairing.skirmish == key] for key in skirmishes}
        for label, played in (rows | {"all": every}).items():
            if played:
                wins = Rate(sum(each.won for each in played), len(played))
                turn = sum(s.seconds for s in played) / max(sum(s.turns for s in played), 1)
                times = (f"{1000 * t:.0f} ms" for t in (turn, max(s.slowest_turn for s in played)))
                yield label, wins.of, _rate(wins), head_to_head.without_luck(played), *times

    def matches(self) -> Iterator[Row]:
        yield "match", "scenario", "battles", "wins (95% interval)", "target", "a turn"
        for player, other, targets in MATCHES:
            for scenario, target in targets.items():
                if not self._wanted(player, other, scenario):
                    continue
                setup, sides = find_scenario(scenario).setup, ("red", "blue")
                played = self._play(
                    [
                        Matchup(start=setup, players=dict.fromkeys(sides, other) | {side: player})
                        for side in sides
                    ]
                )
                own = [(s, each) for s, found in zip(sides, played, strict=True) for each in found]
                wins = Rate(sum(record.winner == side for side, record in own), len(own))
                title = f"`{player}` beats `{other}`"
                yield title, f"`{scenario}`", wins.of, _rate(wins), f"{target}%", _turn(own)

    def tactics(self) -> Iterator[Row]:
        yield "tactic", "squad (points)", "`hard` has (points)", "battles", "the tactic wins"
        for tactic in (each for each in TACTICS if self._wanted(each.name)):
            squads = tactic.opponents()
            players: dict[str, str | Player] = {TRICKSTER: tactic.play, OPPONENT: "hard"}
            matchups = [Matchup(start=tactic.setup(each), players=players) for each in squads]
            wins = Tally([each for found in self._play(matchups) for each in found]).wins(TRICKSTER)
            own = f"{' + '.join(tactic.squad)} ({points(tactic.squad)})"
            against = f"{', '.join(map(' + '.join, squads))} ({points(squads[0])})"
            yield tactic.name, own, against, wins.of, _rate(wins)

    def skirmishes(self) -> Iterator[Row]:
        yield "skirmish", "battles", "wins", "last round", "median rounds", "withering hits"
        used = Counter[str]()
        for scenario in _skirmishes(self._only):
            matchup = Matchup(start=scenario.setup)
            tally = Tally(self._play([matchup])[0])
            teams = dict.fromkeys(matchup.teams.values())
            wins = ", ".join(f"{team} {tally.wins(team).share:.1%}" for team in teams)
            lengths = f"{tally.timeouts.share:.1%}", f"{tally.median_rounds:g}"
            yield f"`{scenario.id}`", tally.battles, wins, *lengths, f"{tally.hits.share:.1%}"
            for side in matchup.teams:
                used.update(tally.actions(side))
        names = [*(action.id for action in BUILT_IN_ACTIONS), SPLIT, CLASH]
        yield ("Uses: " + ", ".join(f"{name} {used[name]}" for name in names),)

    def heroic(self) -> Iterator[Row]:
        """The skirmishes under the `heroic` rules, pooled."""
        yield "what", "battles", "measured (95% interval)", "target"
        setups = [setup_of(each.id, "heroic") for each in _skirmishes(self._only or FIRST_TEN)]
        played = self._play([Matchup(start=setup) for setup in setups])
        yield from heroic_targets(
            [(setup, each) for setup, found in zip(setups, played, strict=True) for each in found]
        )

    def bans(self) -> Iterator[Row]:
        """Each side of each two-sided skirmish goes without in turn."""
        yield "banned", "rules", "pairs", "with", "without", "cost (95% interval)", "target"
        by_side = {
            s.id: active_signatures(setup_of(s.id, "heroic")) for s in _skirmishes(self._only)
        }
        signatures = {
            (skirmish, side): own
            for skirmish, sides in by_side.items()
            for side, own in sides.items()
            if len(sides) == 2
        }
        with WorkerPool(self._jobs) as pool:
            cache = TrialCache(pool, self._seed)

            def row(what: str, rules: str, bans: Mapping[tuple[str, str], Bans], aim: str) -> Row:
                cost = cache.cost(trials(rules, bans, self._battles))
                high, low = (round(-100 * each) for each in cost.interval)
                points = f"{-100 * cost.difference + 0:.1f} ({low} to {high})"
                shares = (f"{each.share:.1%}" for each in (cost.a, cost.b))
                return what, f"`{rules}`", cost.a.of, *shares, points, aim

            yield row("all active signatures", "heroic", signatures, "10 or more")
            controls = [each.control for each in trials("heroic", signatures, self._battles)]
            for key in _most_used(cache.records(controls), NO_BANS.union(*signatures.values())):
                owners = {seat: own & {key} for seat, own in signatures.items()}
                yield row(f"`{key}`", "heroic", owners, "under 20")
            for rules, key in product(("heroic", "default"), ("disarm", "feint")):
                yield row(
                    f"`{key}`", rules, dict.fromkeys(signatures, frozenset([key])), "under 20"
                )

    def speed(self) -> Iterator[Row]:
        yield "what", "measured", "target"
        bridge = find_scenario("bridge").setup
        largest = max(_skirmishes(), key=lambda each: len(each.setup.entrants))
        for player, name, setup, target in (
            ("normal", "`bridge`", bridge, ""),
            ("normal", "100 × 100 with 60 fighters", horde(self._seed), "10 times the above"),
            ("hard", "`bridge`", bridge, "about 200 ms"),
            ("hard", f"`{largest.id}`, 6 against 6", largest.setup, "under 1000 ms"),
            ("master", f"`{largest.id}`, 6 against 6", largest.setup, "under 1000 ms"),
        ):
            battles = 6 if setup is bridge else 1
            records = (
                Batch([replace(_all(player, setup, self._seed), timed=True)], battles, 0)
                .finish()
                .records()
            )
            mean = _turn([(side, record) for record in records for side in record.thinking])
            slowest = 1000 * max(record.slowest_turn for record in records)
            yield f"a turn of `{player}` on {name}", f"{mean}, at most {slowest:.0f} ms", target

    def scaling(self) -> Iterator[Row]:
        yield "what", "measured", "target"
        matchup = _all("plain", find_scenario("bridge").setup, self._seed)
        one, two = (Batch([matchup], 2 * self._battles, jobs).finish().seconds for jobs in (0, 2))
        yield "`plain` battles on two cores, against one", f"{one / two:.2f} times", 1.7


def _skirmishes(only: Sequence[str] = ()) -> list[Scenario]:
    shipped = (entry.value for entry in library.scenarios() if not entry.own)
    every = (each for each in shipped if each and each.kind == "skirmish")
    return [each for each in every if not only or each.id in only]


def _most_used(records: Sequence[BattleRecord], among: Bans) -> list[str]:
    used = sum((Counter(each) for r in records for each in r.actions.values()), Counter[str]())
    return [key for key, _ in used.most_common() if key in among][:4]


def _all(player: str, setup: Setup, seed: int) -> Matchup:
    return Matchup(start=setup, players={each.side: player for each in setup.entrants}, seed=seed)


def heroic_targets(played: Sequence[tuple[Setup, BattleRecord]]) -> Iterator[Row]:
    def signatures(setup: Setup) -> set[str]:
        return {key for each in setup.entrants for key in each.profile.traits.signature}

    def row(what: str, action: str, records: Sequence[BattleRecord], target: str) -> Row:
        seen = sum(any(action in used for used in each.actions.values()) for each in records)
        return what, len(records), _rate(Rate(seen, len(records))), target

    def battles_of(fighter: str) -> list[BattleRecord]:
        own = set(roster[fighter].traits.signature)
        return [record for setup, record in played if own & signatures(setup)]

    roster, every = shipped_content().roster, [record for _, record in played]
    yield "median rounds", len(every), f"{Tally(every).median_rounds:g}", "8 or fewer"
    yield row("a clash", CLASH, every, "50%")
    for action, target in (("grapple", "50%"), ("hold", "10%"), ("restrain", "10%")):
        yield row(f"`{action}`, with a wrestler", action, battles_of("wrestler"), target)
    known = {key: each for setup, _ in played for key, each in setup.repertoire.techniques.items()}
    for fighter, profile in roster.items():
        for key in profile.traits.signature:
            if key in known and not known[key].is_passive:
                yield row(f"`{fighter}`: {known[key].name}", key, battles_of(fighter), "33%")


def horde(seed: int) -> Setup:
    """Two lines of thirty on broken ground, for five rounds."""
    scatter = Random(seed)
    rows = [scatter.choices(".#:*=", (88, 5, 3, 2, 2), k=100) for _ in range(100)]
    fighters = [
        (side, _HORDE[place % len(_HORDE)], (x, 5 + 3 * place))
        for side, x in (("red", 40), ("blue", 60))
        for place in range(30)
    ]
    for _, _, (x, y) in fighters:
        rows[y][x] = "."
    setup = mustering(Grid(tuple(map("".join, rows))), fighters)
    return replace(setup, rules=setup.rules.changed({"battle": {"rounds": 5}}))


def _rate(rate: Rate) -> str:
    low, high = rate.interval
    return f"{rate.share:.1%} ({low:.0%} to {high:.0%})"


def _turn(played: Sequence[tuple[str, BattleRecord]]) -> str:
    """The mean processor time of a turn, for the side given with each record."""
    seconds = sum(record.thinking[side] for side, record in played)
    turns = sum(record.actions[side].get("end", 0) for side, record in played)
    return f"{1000 * seconds / max(turns, 1):.0f} ms"
