"""A batch in sentences: whether the fight is fair, how it ends, and what decides it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low

from game.battle.state.components import Result
from game.battle.state.snapshot import BattleState
from game.play.sim.casualties import Casualty
from game.play.sim.fates import Fate, fates_of
from game.play.sim.playout import BattleRecord
from game.play.sim.tally import Tally
from game.text.names import action_name, fighter_name, result_sentence, team_name
from game.text.say import _, percent, say

_ONE_SIDED, _FAVOURED = 0.85, 0.6
"""The shares of the battles that the best team wins."""
_WORTH_TELLING = 0.2
"""The share of the battles in which something has to happen."""
_EARLY_ROUND = 2


def verdict(start: BattleState, records: Sequence[BattleRecord]) -> str:
    """An advantage is told only if its whole interval lies above an even share of the wins."""
    tally, teams = Tally(records), dict.fromkeys(each.identity.team for each in start.fighters)
    best = max(teams, key=lambda team: tally.wins(team).count)
    wins, decided = tally.wins(best), 1 - tally.draws.share
    facts = {"team": team_name(best, start), "share": wins.share, "battles": tally.battles}
    if decided < 0.5:
        return say("fairness.drawn", share=tally.draws.share)
    if wins.interval[0] <= decided / len(teams):
        return say("fairness.unsure" if wins.share > _FAVOURED else "fairness.even", **facts)
    if wins.share >= _ONE_SIDED:
        return say("fairness.one_sided", **facts)
    return say("fairness.favoured" if wins.share >= _FAVOURED else "fairness.edge", **facts)


def endings(start: BattleState, records: Sequence[BattleRecord]) -> Iterator[str]:
    """The commonest first."""
    rounds: dict[Result, list[int]] = {}
    for record in records:
        rounds.setdefault(Result(record.winner, record.reason), []).append(record.rounds)
    for result, lengths in sorted(rounds.items(), key=lambda each: -len(each[1])):
        yield _(
            "{ending} ({share:%}, typically in round {round})",
            ending=result_sentence(result, start),
            share=len(lengths) / len(records),
            round=median_low(lengths),
        )


def surprises(start: BattleState, records: Sequence[BattleRecord]) -> Iterator[str]:
    """What a count of wins hides: fighters lost to the ground, or before they could do much."""
    for fate in sorted(fates_of(start, records), key=lambda each: -each.out.count):
        name, often = fighter_name(start, fate.fighter), _WORTH_TELLING * len(records)
        by_ground = [
            [each for each in fate.casualties if each.cause == cause]
            for cause, times in fate.causes.items()
            if cause not in ("blow", "technique") and times >= often
        ]
        for casualties in by_ground:
            yield _lost_to_the_ground(name, casualties, start, len(records))
        early = [
            each
            for each in fate.casualties
            if each.round <= max(start.order.round, 1) + _EARLY_ROUND - 1
        ]
        if not by_ground and len(early) >= 2 * often:
            last = max(each.round for each in early)
            yield say("finding.early", fighter=name, share=len(early) / len(records), round=last)


def causes_phrase(fate: Fate) -> str:
    """As in "a blow 40%, the chasm 12%", of all the battles."""
    shares = (
        f"{say(f'way_out.{cause}')} {percent(times / fate.out.of)}"
        for cause, times in fate.causes.items()
    )
    return ", ".join(shares)


def _lost_to_the_ground(
    name: str, casualties: list[Casualty], start: BattleState, battles: int
) -> str:
    ((action, times),) = Counter(each.action for each in casualties).most_common(1)
    (((x, y), _times),) = Counter(each.at for each in casualties).most_common(1)
    facts = {
        "what": say(f"way_out.{casualties[0].cause}.told", fighter=name),
        "share": len(casualties) / battles,
        "round": median_low(each.round for each in casualties),
        "x": x,
        "y": y,
    }
    if action and 2 * times > len(casualties):
        return say("finding.ground_after", action=action_name(action, start.repertoire), **facts)
    return say("finding.ground", **facts)
