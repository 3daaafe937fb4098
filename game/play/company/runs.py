"""Beginning a run, and opening one that was stored."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from game.files.io.error_location import located
from game.files.user.company_runs import CompanyRun, Member, RunStore, read_run
from game.files.user.saves.checks import damaged
from game.play.company.contracts import contracts_offered
from game.play.company.members import boxes_of, founders_of, gear_of, recruit
from game.play.company.tables import camp_setup, company_content, tables


def new_run(company: str, difficulty: str, seed: int) -> CompanyRun:
    members = tuple(founders_of(tables().companies[company]))
    coin = tables().difficulties[difficulty].coin
    return CompanyRun(company=company, difficulty=difficulty, seed=seed, coin=coin, members=members)


def shared_out(run: CompanyRun, friends: Sequence[str]) -> CompanyRun:
    """With its fighters dealt round those who play it together, if there are any."""
    dealt = (replace(each, player=name) for each, name in zip(run.members, cycle(friends or [""])))
    return replace(run, friends=tuple(friends), members=tuple(dealt))


def is_won(run: CompanyRun) -> bool:
    return len(run.chapters) == len(tables().stages) and run.chapters[-1].outcome == "won"


def open_run(path: Path) -> RunStore:
    """Raises `BadInput` unless the run can be played on."""
    run = read_run(path)
    with located(path):
        if place := next((place for place, sound in _checks(run) if not sound), None):
            raise damaged("value", place)
    return RunStore(run, path)


def _checks(run: CompanyRun) -> Iterator[tuple[str, object]]:
    """Lazily, since each may rely on those before it."""
    data, fought = tables(), len(run.chapters)
    yield "company", run.company in data.companies
    yield "difficulty", run.difficulty in data.difficulties
    yield "chapters", fought < len(data.stages) + run.over
    yield "members", len({each.id for each in run.members}) == len(run.members) <= data.largest
    yield "members", run.members or run.over
    for index, member in enumerate(run.members):
        yield from ((f"members[{index}].{key}", sound) for key, sound in _member_checks(member))
    yield "wagon", _all_in((each.item for each in run.wagon), data.prices.gear)
    for index, chapter in enumerate(run.chapters):
        place = f"chapters[{index}]"
        gear = *chapter.taken, *chapter.broken, *chapter.gone
        yield (
            place,
            _all_in(gear, data.prices.gear) and _all_in(chapter.injured.values(), data.injuries),
        )
        yield place, all(sound for each in chapter.dead for _, sound in _member_checks(each.member))
    yield from _battle_checks(run)


def _battle_checks(run: CompanyRun) -> Iterator[tuple[str, object]]:
    named = [each.id for each in run.members]
    if run.battle and run.battle.state.result:
        yield "chapters", run.chapters
        named += *run.chapters[-1].injured, *(each.member.id for each in run.chapters[-1].dead)
    elif run.battle or run.contract is not None:
        yield "contract", not run.over and run.contract in range(len(contracts_offered(run)))
    for state in (run.battle.start, run.battle.state) if run.battle else ():
        yield "battle", _all_in(named, (each.id for each in state.fighters))


def _member_checks(member: Member) -> Iterator[tuple[str, object]]:
    content, data = company_content(), tables()
    armoury = content.armoury
    yield "role", member.role in content.roster
    yield "name", member.name.strip() and member.id == recruit(member.role, member.name).id
    yield "weapon", member.weapon in armoury.weapons and _all_in(gear_of(member), data.prices.gear)
    yield "carries", _all_in(member.carries, armoury.weapons)
    yield "armour", member.armour in (None, *armoury.armours)
    yield "mount", member.mount in (None, *armoury.mounts)
    yield "injuries", len(data.injuries.keys() & member.injuries) == len(member.injuries)
    yield "techniques", _all_in(member.techniques, camp_setup().repertoire.techniques)
    yield "techniques", len(member.techniques) <= len(data.renown)
    yield "wounds", member.wounds <= boxes_of(member)


def _all_in(ids: Iterable[str], known: Iterable[str]) -> bool:
    return set(ids).issubset(known)
