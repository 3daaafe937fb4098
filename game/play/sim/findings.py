"""A batch in sentences: whether the fight is fair, how it ends, and what decides it."""

from collections import Counter
from collections.abc import Iterator

from game.battle.ecs.events import Cause
from game.battle.state.snapshot import BattleState
from game.play.sim.fates import Fate, commonest_first, median_round
from game.play.sim.tally import Tally
from game.text.goals import result_sentence
from game.text.names import action_name, fighter_name, team_name
from game.text.say import _, percent, say

_ONE_SIDED, _FAVOURED = 0.85, 0.6
"""The shares of the battles that the best team wins."""
_WORTH_TELLING = 0.2
"""The share of the battles in which something has to happen."""
_EARLY_ROUNDS = 2


def starters(start: BattleState) -> list[str]:
    """The fighters who are on the board."""
    return [each.id for each in start.everyone if each.position]


def verdict(start: BattleState, tally: Tally) -> str:
    """An advantage is told only if its whole interval lies above an even share of the wins."""
    teams = start.standing_teams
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


def endings(start: BattleState, tally: Tally) -> Iterator[str]:
    """The commonest first."""
    times = Counter({result: rounds.total() for result, rounds in tally.endings.items()})
    for result, battles in commonest_first(times):
        yield _(
            "{ending} ({share:%}, typically in round {round})",
            ending=result_sentence(result, start),
            share=battles / tally.battles,
            round=median_round(tally.endings[result]),
        )


def surprises(start: BattleState, tally: Tally) -> Iterator[str]:
    """What a count of wins hides: fighters lost to the ground, then those lost early."""
    often = _WORTH_TELLING * tally.battles
    by_ground = Counter(
        {
            (fighter, cause): times
            for fighter in starters(start)
            for cause, times in tally.fates[fighter].causes.items()
            if cause not in ("blow", "technique") and times >= often
        }
    )
    for (fighter, cause), _times in commonest_first(by_ground):
        yield _lost_to_the_ground(start, tally, fighter, cause)
    told = {fighter for fighter, _cause in by_ground}
    last = max(start.order.round, 1) + _EARLY_ROUNDS - 1
    early = {
        fighter: {n: times for n, times in tally.fates[fighter].rounds.items() if n <= last}
        for fighter in starters(start)
        if fighter not in told
    }
    for fighter, rounds in sorted(early.items(), key=lambda each: -sum(each[1].values())):
        if rounds and (times := sum(rounds.values())) >= 2 * often:
            name = fighter_name(start, fighter)
            yield say("finding.early", fighter=name, share=times / tally.battles, round=max(rounds))


def causes_phrase(fate: Fate, battles: int) -> str:
    """As in "a blow 40%, the chasm 12%"."""
    shares = (f"{cause_name(each)} {percent(n / battles)}" for each, n in fate.causes.items())
    return ", ".join(shares)


def cause_name(cause: Cause) -> str:
    return say(f"way_out.{cause}")


def _lost_to_the_ground(start: BattleState, tally: Tally, fighter: str, cause: Cause) -> str:
    way = tally.fates[fighter].ways_out[cause]
    (x, y), _times = commonest_first(way.squares)[0]
    facts = {
        "what": say(f"way_out.{cause}.told", fighter=fighter_name(start, fighter)),
        "share": way.times / tally.battles,
        "round": median_round(way.rounds),
        "x": x,
        "y": y,
    }
    if action := way.usual_action:
        return say("finding.ground_after", action=action_name(action, start.repertoire), **facts)
    return say("finding.ground", **facts)
