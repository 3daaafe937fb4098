"""The log's lines for what happens to one fighter: wounds, moves, statuses and gear."""

from msgspec.structs import replace

from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.battle.state.statuses import Status
from game.model.gear import UNARMED
from game.text import names
from game.text.citations import (
    cite,
    keys_in,
    status_citation,
    status_end_citation,
)
from game.text.clauses import action_reasons, stated, status_reasons
from game.text.log import LineWeight, LogLine, Reason
from game.text.names import fighter_name, item_name
from game.text.say import _, as_subject, capitalised, say

_CAUSE_RULES = {
    "blow": "4.2 T",
    "fire": "5.2 R",
    "impact": "8.10 R",
    "fall": "14.3 R",
    "chasm": "8.10 R",
    "technique": "13.2 R",
}


def lines_for(event: e.Event, state: BattleState) -> list[LogLine]:
    """Nothing, for an event that only sums up others."""
    fighter = getattr(event, "fighter", None) or getattr(event, "owner", None)
    entry = fighter and _entry(event, fighter_name(state, fighter), state)
    return [LogLine(entry[0], entry[1], fighter, tuple(entry[2:]))] if entry else []


_Entry = tuple[str, LineWeight, *tuple[Reason, ...]]


def _entry(event: e.Event, who: str, state: BattleState) -> _Entry | None:
    match event:
        case e.Crashed():
            return _("{fighter} crashes!", fighter=who), "major", *_status("crashed", state)
        case e.Recovered():
            why = Reason(_("Initiative is above 0 again"), status_citation("crashed"))
            return _("{fighter} leaves Crash", fighter=who), "result", why
        case e.Wounded():
            text = say(f"wounded.{event.cause}", fighter=who, wounds=event.wounds)
            return text, "major", *_cause(event.cause, state)
        case e.Healed():
            return _(
                "{fighter} recovers from {n:wound|wounds}", fighter=who, n=event.wounds
            ), "major"
        case e.WentOut():
            text = say(f"out.{event.cause}", fighter=who)
            why = Reason(_("One wound more than there are health boxes"), cite("2.7 P"))
            wounded = event.cause not in ("chasm", "conceded")
            return text, "major", *([why] if wounded else _cause(event.cause, state))
        case e.Moved():
            return _moved(event, who, state)
        case e.Fell():
            text = _("{fighter} falls {metres} m", fighter=who, metres=event.metres)
            return text, "major", *_cause("fall", state)
        case e.DoorSwung():
            weight: LineWeight = "result" if event.how == "burst" else "action"
            return say(f"door.{event.how}", fighter=who), weight, *_rule("door", state)
        case e.ChangedHeight() if event.fell:
            why = Reason(
                _("A fall from the air does no damage, and leaves nobody Prone"), cite("8.3 T")
            )
            return _("{fighter} falls from the air", fighter=who), "major", why
        case e.ChangedHeight():
            return say(f"climb.{event.now}", fighter=who), "action", *_rule("fly", state)
        case e.StatusGained():
            return _gained(event, who, state)
        case e.StatusLost():
            return _lost(event, who, state)
        case e.ControlChanged():
            text = _("{fighter}: {n:turn|turns} of control left", fighter=who, n=event.turns)
            rule = {"won": "7.2 T", "spent": "7.4 T"}.get(event.reason, "7.3 T")
            return text, "result", Reason(say(f"control.{event.reason}"), cite(rule))
    return _gear(event, who, state)


def _gear(event: e.Event, who: str, state: BattleState) -> _Entry | None:
    match event:
        case e.ItemFlew():
            rule = _rule("throw" if event.how == "thrown" else "disarm", state)
            where = capitalised(landing_phrase(event, state))
            if event.how == "thrown":
                return where, "result", *rule
            return _("{fighter} is disarmed. {where}", fighter=who, where=where), "major", *rule
        case e.ItemDamaged():
            facts = {"fighter": who, "item": item_name(state, event.item), "left": event.left}
            rule = _rule("sunder", state)
            if event.left:
                return _("{fighter}: {item} is at Durability {left}", **facts), "result", *rule
            return _("{fighter}: {item} breaks!", **facts), "major", *rule
        case e.Equipped() if event.item == UNARMED:
            return (
                _("{fighter} puts the weapon away", fighter=who),
                "action",
                *_rule("equip", state),
            )
        case e.Equipped():
            facts = {"fighter": who, "item": item_name(state, event.item)}
            if event.picked_up_at:
                return _("{fighter} picks up: {item}", **facts), "action", *_rule("equip", state)
            return _("{fighter} draws: {item}", **facts), "action", *_rule("equip", state)
        case e.Mounted():
            text = _("{fighter} mounts: {mount}", fighter=who, mount=item_name(state, event.mount))
            return text, "action", *_rule("mount", state)
        case e.Unhorsed():
            return _("{fighter} is unhorsed!", fighter=who), "major", *_rule("unhorse", state)
    return None


def landing_phrase(event: e.ItemFlew, state: BattleState) -> str:
    """As in "sword lands in the water and is lost"."""
    item, terrain = item_name(state, event.item), state.grid.at(event.end)
    if event.lost and terrain:
        return say(f"lost.{terrain.word}", item=item)
    return _("{item} drops to the ground", item=item)


def _moved(event: e.Moved, who: str, state: BattleState) -> _Entry:
    match event.how:
        case "dash":
            text = _("{fighter} moves {metres} m", fighter=who, metres=event.metres)
            return text, "action", *_rule("dash", state)
        case "jump":
            text = _("{fighter} jumps {metres} m", fighter=who, metres=event.metres)
            return text, "action", *_rule("jump", state)
        case "dragged":
            return _("{fighter} is dragged along", fighter=who), "result", *_rule("restrain", state)
        case "leapt":
            return _("{fighter} leaps {metres} m", fighter=who, metres=event.metres), "result"
        case "swapped":
            return _("{fighter} changes places", fighter=who), "result"
        case "pulled" if event.path:
            why = Reason(_("A pull goes along the line, in whole steps"), cite("13.2 R"))
            return (
                _("{fighter} is pulled {metres} m", fighter=who, metres=event.metres),
                "result",
                why,
            )
        case "landed":
            why = Reason(_("Over a chasm, a fall ends on the nearest firm ground"), cite("8.3 R"))
            return _("{fighter} reaches the nearest footing", fighter=who), "result", why
    why = Reason(
        _("Whoever is hurled goes whole steps; a Shove, as far as the shover's Throw"),
        cite("8.10 T fighter.throw"),
    )
    stop = Reason(_("It ends before a fighter, an obstacle or the map's edge"), cite("8.10 R"))
    if event.path:
        text = _("{fighter} is hurled {metres} m", fighter=who, metres=event.metres)
    else:
        text = _("{fighter} does not budge", fighter=who)
    return (text, "result", why, stop) if event.stopped else (text, "result", why)


def _gained(event: e.StatusGained, who: str, state: BattleState) -> _Entry:
    status = event.status
    name = names.status_name(status.kind, state)
    first, *others = _status(status, state)
    why = replace(first, text=f"{name}: {first.text}"), *others
    if gained := names.status_gained(status.kind, state):
        return f"{as_subject(who)} {gained}", "result", *why
    stacks = f" ×{status.stacks}" if status.stacks > 1 else ""
    return f"{who}: {name}{stacks}", "minor", *why


def _lost(event: e.StatusLost, who: str, state: BattleState) -> _Entry:
    status = event.status
    why = Reason(
        _("It lasted {how_long}", how_long=names.status_end(status, state)),
        status_end_citation(status.kind),
    )
    if status.bond == "victim":
        return _("{fighter} is free", fighter=who), "result", why
    text = _("{fighter}: {status} ends", fighter=who, status=names.status_name(status.kind, state))
    # What ends by the clock is expected, and so is a status that is not listed.
    notable = status.ends is None and status.listed and not status.bond
    return text, "result" if notable else "minor", why


def _status(status: Status | str, state: BattleState) -> list[Reason]:
    kind = status if isinstance(status, str) else status.kind
    rule = status_end_citation(kind)
    rule = rule and rule.set_by(*keys_in(f"status.{kind}.ends"))
    ends = Reason(capitalised(names.status_end(status, state)), rule, 1)
    return [*status_reasons(kind, state), ends]


def _cause(cause: str, state: BattleState) -> list[Reason]:
    if cause not in _CAUSE_RULES:
        return []
    return [stated(f"cause.{cause}", cite(_CAUSE_RULES[cause]), state.rules)]


def _rule(do: str, state: BattleState) -> list[Reason]:
    return action_reasons(do, state)
