"""A contract's battle: beginning it, and what the company is left with after it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from game.ai.players import DEFAULT_PLAYER
from game.battle.ecs.events import Declared, Event, TurnStarted, WentOut, Wounded
from game.battle.state.snapshot import BattleState
from game.files.user.company_runs import (
    BattleOutcome,
    BestBlow,
    Chapter,
    CompanyRun,
    Fallen,
    Member,
    Spare,
)
from game.play.analysis.summary import totals_of
from game.play.company.camp import holding
from game.play.company.chance import draw_for
from game.play.company.contracts import Contract, contracts_offered, is_last_battle
from game.play.company.members import boxes_of, gear_of
from game.play.company.spoils import gear_ids, spoils_of
from game.play.company.tables import tables
from game.play.generator.battlefield import BLUE, RED
from game.play.match.match import HUMAN, Match, Ply, Seat
from game.play.skirmish.placement import Placement

SEATS = {RED: Seat(HUMAN), BLUE: Seat(DEFAULT_PLAYER)}


def chosen_contract(run: CompanyRun) -> Contract:
    assert run.contract is not None
    return contracts_offered(run)[run.contract]


def placement_of(run: CompanyRun) -> Placement:
    """With the company where it has been put so far."""
    contract = chosen_contract(run)
    placement = Placement(contract.scenario(run), {RED: contract.field.yards[RED]})
    for name, square in run.squares.items():
        if name in placement.squares and not placement.refusal(square):
            placement.move(name, square)
    return placement


def dice_of(run: CompanyRun) -> int:
    return draw_for(run, "dice").randrange(10**9)


def begin_battle(run: CompanyRun) -> Match:
    match = Match.of(placement_of(run).scenario, SEATS, dice_of(run))
    match.fighter_seats = {each.id: Seat(HUMAN, each.player) for each in run.members if each.player}
    match.seed_given = False
    return match


def retreat_price(run: CompanyRun) -> int:
    """The forfeit for a broken contract, or as much of it as there is in the purse."""
    return min(run.coin, round(tables().stages[len(run.chapters)].pay * tables().retreat))


def after_battle(run: CompanyRun, match: Match) -> CompanyRun:
    """The run with this finished battle counted."""
    return _Aftermath(run, match).run()


class _Aftermath:
    def __init__(self, run: CompanyRun, match: Match) -> None:
        self._before, self._contract = run, chosen_contract(run)
        self._start, self._end, self._plies = match.state_at(0), match.state, list(match.history)
        self._events: list[Event] = [beat.event for ply in self._plies for beat in ply.beats]
        self._causes = {e.fighter: e.cause for e in self._events if isinstance(e, WentOut)}
        assert self._end.result
        self._won = self._end.result.winner == RED
        left = (each for each in run.members if self._causes.get(each.id) == "conceded")
        self._outcome: BattleOutcome = "won" if self._won else "retreated" if any(left) else "lost"
        self._standing = [each for each in run.members if self._walks_away(each)]

    def _walks_away(self, member: Member) -> bool:
        return bool(self._end[member.id].position) or self._causes.get(member.id) == "conceded"

    def run(self) -> CompanyRun:
        before, totals = self._before, totals_of(self._plies)
        dead = [each for each in before.members if self._dies(each)]
        in_chasm = in_the_chasm(self._plies)
        unrecovered = in_chasm if self._won else in_chasm | {each.id for each in dead}
        spoils = spoils_of(self._start, self._end, self._events, RED, unrecovered, self._won)
        members, injured, renown, wagon = [], {}, {}, [*before.wagon, *spoils.spares]
        for member in before.members:
            stabled = [member.mount] if member.mount and not self._start[member.id].riding else []
            gear = spoils.own.get(member.id, []) + stabled
            if member in dead:
                wagon += map(Spare, gear)
                continue
            stood, felled = member in self._standing, totals[member.id].put_out
            renown[member.id] = felled + self._share_of_the_victory(member)
            grown = replace(
                holding(member, gear),
                renown=member.renown + renown[member.id],
                felled=member.felled + felled,
            )
            members.append(self._rested(grown) if stood else self._injured(grown))
            if not stood:
                injured[member.id] = members[-1].injuries[-1]
        bonus = self._contract.bonus * (self._won and any(b.met for b in self._end.goals.bonuses))
        fee = retreat_price(before) * (self._outcome == "retreated")
        chapter = Chapter(
            title=self._contract.entry.name,
            outcome=self._outcome,
            rounds=self._end.order.round,
            coin=self._contract.pay * self._won + bonus - fee,
            bonus=bonus,
            dead=tuple(
                Fallen(
                    replace(e, felled=e.felled + totals[e.id].put_out),
                    e.id in in_chasm,
                    self._felled_by(e),
                )
                for e in dead
            ),
            injured=injured,
            renown={name: gained for name, gained in renown.items() if gained},
            taken=tuple(spoils.taken),
            broken=tuple(each.item for each in spoils.spares if each.broken),
            gone=tuple(spoils.gone),
            blow=max(_blows(self._plies), key=lambda each: each.merit, default=None),
        )
        return replace(
            before,
            coin=before.coin + chapter.coin,
            members=tuple(members),
            wagon=tuple(wagon),
            chapters=(*before.chapters, chapter),
            bought=(),
            contract=None,
            squares={},
            over=is_last_battle(before) or not members or not (self._standing or self._won),
        )

    def _share_of_the_victory(self, member: Member) -> int:
        """Enemies who yield are shared out as if felled, so that nobody loses by accepting."""
        if not (self._won and member in self._standing):
            return 0
        yielded = range(sum(cause == "conceded" for cause in self._causes.values()))
        share = yielded[self._standing.index(member) :: len(self._standing)]
        return self._contract.renown + len(share)

    def _dies(self, member: Member) -> bool:
        """With nobody left to carry them off, none of the fallen comes back."""
        if member in self._standing:
            return False
        if self._causes.get(member.id) == "chasm" or not (self._standing or self._won):
            return True
        draw = draw_for(self._before, f"death/{member.id}").random()
        return draw < death_chance(member, self._won) or len(member.injuries) == len(
            tables().injuries
        )

    def _felled_by(self, member: Member) -> str:
        """The name of the enemy who is credited with it, if one is."""
        last = next(ply for ply in reversed(self._plies) if ply.before[member.id].position)
        fellers = (
            self._end[name].identity for name, each in totals_of([last]).items() if each.put_out
        )
        return next((each.name for each in fellers if each.side != RED), "")

    def _rested(self, member: Member) -> Member:
        """Leaving the board fills the track, so one who retreats has its wounds from before."""
        states = (self._end, *(ply.before for ply in reversed(self._plies)))
        last = next(state[member.id] for state in states if state[member.id].position)
        return replace(member, wounds=max(0, last.health.wounds - tables().rest))

    def _injured(self, member: Member) -> Member:
        new = [each for each in tables().injuries if each not in member.injuries]
        injury = draw_for(self._before, f"injury/{member.id}").choice(new)
        hurt = replace(member, injuries=(*member.injuries, injury), wounds=0)
        return replace(hurt, wounds=boxes_of(hurt) // 2)


def in_the_chasm(plies: Iterable[Ply]) -> set[str]:
    events = (beat.event for ply in plies for beat in ply.beats)
    return {each.fighter for each in events if isinstance(each, WentOut) and each.cause == "chasm"}


def gear_astray(run: CompanyRun, state: BattleState) -> list[str]:
    """What the company brought to a battle and does not now have in its hands."""
    held = Counter(item for each in run.members for item in gear_ids(state[each.id]))
    brought = Counter(item for each in run.members for item in gear_of(each))
    stabled = Counter(
        e.mount for e in run.members if e.mount and not chosen_contract(run).field.ground.riders
    )
    return list((brought - held - stabled).elements())


def death_chance(member: Member, won: bool) -> float:
    """If it goes out, and not into a chasm."""
    death = tables().death
    return min(1.0, (death.won if won else death.lost) + death.each_injury * len(member.injuries))


def _blows(plies: Sequence[Ply]) -> Iterator[BestBlow]:
    """Each action of the company's that wounded an enemy or put one out. A chasm counts in full."""
    declared: Declared | None = None
    for ply in plies:
        events = [beat.event for beat in ply.beats]
        own = (each for each in events if isinstance(each, Declared))
        declared = next(own, declared if ply.before.pending else None)
        if declared and ply.before[declared.by].identity.side == RED:
            yield from _harm_done(declared, events, ply.before)


def _harm_done(
    declared: Declared, events: Iterable[Event], state: BattleState
) -> Iterator[BestBlow]:
    leaders = {goal.fighter for goal in state.goals.all}
    for event in events:
        if isinstance(event, TurnStarted):
            return
        if not isinstance(event, Wounded | WentOut) or state[event.fighter].identity.side == RED:
            continue
        target = state[event.fighter]
        left = len(state.health_track(target)) + 1 - target.health.wounds
        if isinstance(event, Wounded) or event.cause == "chasm":
            wounds = event.wounds if isinstance(event, Wounded) else left
            way: Literal["blow", "chasm"] = "blow" if isinstance(event, Wounded) else "chasm"
            yield BestBlow(
                by=state[declared.by].identity.name,
                target=target.identity.name,
                action=declared.command.action_id,
                wounds=wounds,
                out=way if wounds >= left else None,
                merit=wounds + (wounds >= left) * (10 if event.fighter in leaders else 5),
            )
