"""A forecast's branches in phrases, read from their events: "crashes and falls into the chasm"."""

from collections.abc import Iterator

from msgspec import Struct

from game.battle.actions.use import Use
from game.battle.ecs import events as e
from game.battle.lookahead.forecast import Branch, Forecast
from game.battle.state.snapshot import BattleState
from game.model.ruleset import Ruleset
from game.model.sections import BoardRules, FallRules
from game.rules.blows import stopped_by_hardness
from game.rules.initiative import Shift
from game.text.fighter_events import landing_phrase
from game.text.names import fighter_name, item_name, status_gained
from game.text.say import _, joined, percent, say


class Possibility(Struct, frozen=True):
    """The branches that read the same, likeliest first, and their chance together."""

    chance: float
    phrase: str
    branches: tuple[Branch, ...]


def is_possible(chance: float) -> bool:
    """False also for a chance so slight that it would read as 0%."""
    return percent(chance) != percent(0)


def possibilities(forecast: Forecast) -> list[Possibility]:
    """Everything that may happen, likeliest first."""
    alike: dict[str, list[Branch]] = {}
    for branch in forecast.branches:
        alike.setdefault(branch_phrase(branch, forecast), []).append(branch)
    merged = [
        Possibility(min(1.0, sum(branch.chance for branch in branches)), phrase, tuple(branches))
        for phrase, branches in alike.items()
    ]
    return sorted(
        (each for each in merged if is_possible(each.chance)), key=lambda each: -each.chance
    )


def branch_phrase(branch: Branch, forecast: Forecast) -> str:
    """In lower case, with no amounts that vary inside the branch.

    What befalls the target has no subject; anyone else is named. The others in an area are left
    out, since each has a forecast of its own.
    """
    subject = forecast.target or forecast.by
    befalls: dict[str | None, list[str]] = {subject: []}
    others = set(forecast.affected) - {subject}
    for event in _until_next_turn(branch):
        if _about(event) not in others and (phrase := _phrase(event, branch, forecast)):
            about = None if isinstance(event, e.ItemFlew | e.ItemDamaged) else _about(event)
            befalls.setdefault(about, []).append(phrase)
    for gone in branch.all(e.WentOut):
        spared = (_("is wounded"), _("burns")) if gone.cause == "blow" else ()
        befalls[gone.fighter] = [p for p in befalls.get(gone.fighter, ()) if p not in spared]
    clauses = [
        _joined(phrases)
        if about in (subject, None)
        else f"{fighter_name(branch.state, about or '')} {_joined(phrases)}"
        for about, phrases in befalls.items()
        if phrases
    ]
    verdict, goes_without_saying = _verdict(branch, forecast)
    told = befalls[subject] or (clauses and not _is_beside_the_point(branch))
    if not (told and goes_without_saying):
        clauses.insert(0, verdict)
    return "; ".join(filter(None, clauses)) or _("nothing is left to chance")


def _until_next_turn(branch: Branch) -> Iterator[e.Event]:
    """A clash may start the target's turn before the roll; a turn that starts after is not ours."""
    settled = not branch.all(e.Struck)
    for event in branch.events:
        if settled and isinstance(event, e.TurnStarted | e.RoundOpened):
            return
        settled = settled or isinstance(event, e.Struck)
        yield event


def _is_beside_the_point(branch: Branch) -> bool:
    """Where a thrown item lands, or what the run did to a charger, says nothing of the roll."""
    thrown = any(each.thrown for each in branch.all(e.Struck))
    return thrown or bool(branch.all(e.Moved) or branch.all(e.TerrainChanged))


def _about(event: e.Event) -> str | None:
    if isinstance(event, e.InitiativeShifted):
        return event.shift.fighter
    return getattr(event, "fighter", None)


def _joined(phrases: list[str]) -> str:
    return joined(list(dict.fromkeys(phrases)))


def _verdict(branch: Branch, forecast: Forecast) -> tuple[str, bool]:
    """How the roll went, and whether what follows from it says so already."""
    if not (struck := branch.on_target(e.Struck)):
        if not branch.on_target(e.Contested):
            return "", True
        return (_("succeeds"), True) if branch.won_by(forecast.by) else (_("fails"), False)
    return attack_verdict(struck[0], forecast.by, branch.state)


def attack_verdict(struck: e.Struck, by: str | None, state: BattleState) -> tuple[str, bool]:
    """How it went for the fighter `by`, and whether that is a plain hit."""
    exchange, outcome = struck.exchange, struck.outcome
    winner = exchange.blow_by(outcome.winner)
    if winner is None:
        return _("the clash is tied") if exchange.counter else _("miss"), False
    if winner.by != by:
        return _("{fighter} wins the clash", fighter=fighter_name(state, winner.by)), False
    if winner.gambit and outcome.control is None:
        return _("hit, but the gambit fails"), False
    if outcome.control == 0:
        return _("hit, but nobody has control"), False
    if stopped_by_hardness(winner):
        return _("hit, stopped by Hardness"), False
    if winner.harm == "decisive" and not outcome.damage:
        return _("hit, no wound"), False
    return _("hit"), True


def _phrase(event: e.Event, branch: Branch, forecast: Forecast) -> str | None:
    match event:
        case e.Crashed():
            return _("crashes")
        case e.Fell():
            return fall_phrase(
                event.levels, branch.state.rules, bool(branch.state[event.fighter].riding)
            )
        case e.Wounded(cause="fall"):
            return None
        case e.DoorSwung():
            return say(f"door.{event.how}.phrase")
        case e.Wounded():
            return _("burns") if event.cause == "fire" else _("is wounded")
        case e.WentOut():
            return _("falls into the chasm") if event.cause == "chasm" else _("is out")
        case e.Healed():
            return _("is healed")
        case e.InitiativeShifted(shift=Shift(reason="technique", amount=amount)):
            return say("effect.it.gain" if amount > 0 else "effect.it.lose", n=abs(amount))
        case e.Moved(how="leapt"):
            return _("leaps {metres} m", metres=event.metres)
        case e.Moved(how="swapped") if event.fighter != forecast.by:
            return say("effect.it.swap")
        case e.TerrainChanged():
            return f"{_('the ground there')} {say(f'technique.terrain.{event.terrain.word}')}"
        case e.Moved(hurled=True):
            return _slide(event, branch, forecast)
        case e.Moved(how="landed"):
            return _("reaches the nearest footing")
        case e.ChangedHeight(fell=True):
            lost = any(gone.cause == "chasm" for gone in branch.all(e.WentOut))
            return None if lost else _("drops to the ground")
        case e.Unhorsed():
            return _("is unhorsed")
        case e.ItemFlew() if event.lost or event.how == "disarmed":
            return landing_phrase(event, branch.state)
        case e.ItemDamaged():
            item = item_name(branch.state, event.item)
            return _("{item} holds", item=item) if event.left else _("{item} breaks", item=item)
        case e.StatusGained():
            is_news = _is_news(event, branch, forecast)
            return status_gained(event.status.kind, branch.state) if is_news else None
        case e.StatusLost() if event.status.bond == "victim":
            floored = event.fighter == forecast.target and branch.all(e.TookEffect)
            return None if floored else _("is free")
    return None


def fall_phrase(levels: int, rules: Ruleset, mounted: bool = False) -> str:
    metres, wounds = levels * rules[BoardRules].level, rules[FallRules].wounds_for(levels)
    results = [_("{n:wound|wounds}", n=wounds)] if wounds else []
    results += [] if mounted else [say("status.prone")]
    falls = _("falls {metres} m", metres=metres)
    return f"{falls}: {', '.join(results)}" if results else falls


def _is_news(gained: e.StatusGained, branch: Branch, forecast: Forecast) -> bool:
    """A status is left out if it goes with a clash, with a move that is told, or with attacking."""
    if gained.status.kind == "prone" and any(
        f.fighter == gained.fighter for f in branch.all(e.Fell)
    ):
        return False
    if gained.status.kind in branch.state.repertoire.statuses or _is_technique(branch):
        return gained.status.kind != "outclashed"
    moved = [event.fighter for event in branch.all(e.Moved) if event.hurled]
    moved += [event.fighter for event in branch.all(e.ChangedHeight) if event.fell]
    regardless = gained.fighter == forecast.by and bool(branch.all(e.Struck))
    return not (regardless or gained.fighter in moved or gained.status.kind == "outclashed")


def _is_technique(branch: Branch) -> bool:
    return any(isinstance(each.command, Use) for each in branch.all(e.Declared))


def _slide(event: e.Moved, branch: Branch, forecast: Forecast) -> str | None:
    fell = any(each.fighter == event.fighter for each in branch.all(e.Fell))
    if fell or any(gone.cause == "chasm" for gone in branch.all(e.WentOut)):
        return None
    if event.stopped_before is None:
        if not event.path:
            return None
        if event.how == "pulled":
            return _("is pulled {metres} m", metres=event.metres)
        return _("is hurled {metres} m", metres=event.metres)
    match event.stopped_by:
        case "fighter":
            for other in branch.state.fighters:
                if other.position and other.position.square == event.stopped_before:
                    return _(
                        "stops against {fighter}", fighter=fighter_name(branch.state, other.id)
                    )
            return None
        case "border":
            return _("stops at the border of the map")
        case "brink":
            return _("stops at the edge")
        case "barrier":
            return _("stops against the barrier")
        case "fence":
            return _("stops against the fence")
        case "cliff":
            return _("stops against the cliff")
    return _("stops against the wall")
