"""A battle's events as the lines of its log, each with its explanation."""

from collections.abc import Iterable, Iterator

from msgspec.structs import astuple, replace

from game.battle.battle import Beat
from game.battle.ecs import events as e
from game.battle.edits import Edited
from game.battle.state.snapshot import BattleState
from game.model.message import Message
from game.model.ruleset import Ruleset
from game.rules.dice import Roll
from game.text import fighter_events, names
from game.text.citations import cite
from game.text.clauses import action_reasons, reaction_reasons, stated
from game.text.goals import bonus_sentence, goal_sentences, result_sentence
from game.text.log import LogLine, Reason
from game.text.names import fighter_name
from game.text.rolls import Rolls, attack_lines, contest_line, join_line
from game.text.say import _, capitalised, has_message, say


def narrate(beats: Iterable[Beat], as_written: Ruleset | None = None) -> list[LogLine]:
    """Give it whole commands: a roll is reported with the later event that settles it.

    Whatever differs from the rules `as_written` is cited as the ruleset's.
    """
    lines: list[LogLine] = []
    rolls: dict[str, Roll] = {}
    for index, beat in enumerate(beats):
        if isinstance(beat.event, e.Rolled):
            rolls[beat.event.roll.pool.name] = beat.event.roll
        else:
            changes = beat.state.rules.differences(as_written) if as_written else {}
            changed = {f"{section}.{key}" for section, keys in changes.items() for key in keys}
            for line in _lines_for(beat.event, rolls, beat.state):
                why = (
                    replace(r, citation=r.citation and r.citation.given(changed)) for r in line.why
                )
                lines.append(replace(line, beat=index, why=tuple(why)))
            rolls = {}
    return lines


def trace(lines: Iterable[LogLine]) -> list[str]:
    """Lines and their explanations as indented plain text."""
    text = []
    for line in lines:
        indent = {"round": "", "turn": "", "action": "  "}.get(line.weight, "    ")
        text.append(indent + line.text)
        for reason in line.why:
            rule = f"  [{reason.citation}]" if reason.citation else ""
            text.append(f"{indent}    {'  ' * reason.depth}{reason.text}{rule}")
    return text


def _lines_for(event: e.Event, rolls: Rolls, state: BattleState) -> Iterable[LogLine]:
    match event:
        case e.RoundOpened():
            return [LogLine(_("Round {round}", round=event.round), "round")]
        case e.TurnStarted():
            text = _("Turn of {fighter}", fighter=fighter_name(state, event.fighter))
            return [LogLine(text, "turn", event.fighter)]
        case e.TurnResumed():
            text = _("The turn of {fighter} goes on", fighter=fighter_name(state, event.fighter))
            return [LogLine(text, "turn", event.fighter)]
        case e.Declared():
            return _declared(event, state)
        case e.Reacted():
            return [_reacted(event, state)]
        case e.Struck():
            return attack_lines(event, rolls, state)
        case e.Contested():
            return [contest_line(event, rolls, state)]
        case e.InitiativeShifted() if event.shift.reason == "join":
            return [join_line(event, rolls, state)]
        case e.InitiativeShifted():
            return [_shifted(event, state)]
        case e.Affected() if state.repertoire.techniques[event.technique].area is not None:
            text = _("In the area: {fighter}", fighter=fighter_name(state, event.fighter))
            return [LogLine(text, "result", event.fighter)]
        case e.PassiveFired():
            return [_passive_fired(event, state)]
        case e.TerrainChanged():
            return _terrain_changed(event, state)
        case e.GroundHeld():
            return [_ground_held(event, state)]
        case e.Arrived():
            text = _("{fighter} joins the battle", fighter=fighter_name(state, event.fighter))
            return [LogLine(text, "major", event.fighter)]
        case e.BonusMet():
            return [LogLine(_("Done! {what}", what=bonus_sentence(event.bonus)), "major")]
        case Edited():
            return _edited(event.message, state)
        case e.BattleEnded():
            why = Reason(" · ".join(goal_sentences(state)), cite("3.10 R battle.rounds"))
            return [LogLine(result_sentence(event.result, state), "major", why=(why,))]
    reports = [LogLine(say(fact), "action") for fact in astuple(event) if isinstance(fact, Message)]
    return reports or fighter_events.lines_for(event, state)


def declaration(event: e.Declared, state: BattleState) -> str | None:
    """An action with no sentence of its own, such as a dash, shows only through its effects."""
    do = event.command.action_id
    code = f"action.{do}.told"
    if do in state.repertoire.techniques:
        code = "technique.told_on" if event.command.target_id else "technique.told"
    if not has_message(code):
        return None
    target = fighter_name(state, event.command.target_id or event.target or "")
    name = names.action_name(do, state.repertoire)
    return say(code, fighter=fighter_name(state, event.by), target=target, technique=name)


def _declared(event: e.Declared, state: BattleState) -> Iterator[LogLine]:
    if text := declaration(event, state):
        made = ", ".join(names.choices_made(event.command, state))
        why = tuple(action_reasons(event.command.action_id, state))
        yield LogLine(f"{text} ({made})" if made else text, "action", event.by, why)


_BOOKKEEPING = ("edit.invent", "edit.define", "edit.supersede")
"""Definitions come along with a fighter, and change nothing until somebody has them."""


def _edited(edit: Message, state: BattleState) -> Iterator[LogLine]:
    yield LogLine(say(edit), "minor" if edit.code in _BOOKKEEPING else "action")
    if edit.code == "edit.goals":
        yield from map(LogLine, goal_sentences(state))


def _passive_fired(event: e.PassiveFired, state: BattleState) -> LogLine:
    text = _(
        "{technique}! {fighter} turns it on {target}",
        technique=names.action_name(event.technique, state.repertoire),
        fighter=fighter_name(state, event.fighter),
        target=fighter_name(state, event.target),
    )
    return LogLine(text, "action", event.fighter, tuple(action_reasons(event.technique, state)))


def _terrain_changed(event: e.TerrainChanged, state: BattleState) -> Iterator[LogLine]:
    why = Reason(names.terrain_effect(event.terrain, state.rules), cite("5.2 R"))
    terrain = names.terrain_name(event.terrain)
    text = _("{terrain}: {n:new square|new squares}", terrain=terrain, n=len(event.squares))
    yield LogLine(capitalised(text), "result", why=(why,))
    for item in event.lost:
        yield LogLine(
            capitalised(_("{item} sinks and is lost", item=names.item_name(state, item))), "result"
        )


def _reacted(event: e.Reacted, state: BattleState) -> LogLine:
    answer = event.reaction
    text = say(f"reaction.{answer}.told", fighter=fighter_name(state, event.fighter))
    why = tuple(reaction_reasons(answer, state.rules))
    return LogLine(text, "minor" if answer == "none" else "action", event.fighter, why)


_SHIFT_RULES = {
    "withered": "4.1 T",
    "hit": "4.1 T",
    "reset": "4.2 T",
    "miss": "4.2 T",
    "recovery": "4.5 P",
    "break": "4.6 P",
    "self_crash": "4.6 P",
    "gambit": "7.1 P",
    "disengage": "12.2 R",
    "collision": "12.2 R",
}
_PRICES = {
    "feint": "12.2 R feint.cost",
    "wait": "3.6 P wait.cost",
    "guard": "3.8 P guard.cost",
    "technique_cost": "13.1 R",
}


def _shifted(event: e.InitiativeShifted, state: BattleState) -> LogLine:
    shift = event.shift
    facts = {
        "fighter": fighter_name(state, shift.fighter),
        "before": event.now - shift.amount,
        "now": event.now,
    }
    text = _("{fighter}: Initiative {before} → {now}", **facts)
    if shift.reason in _SHIFT_RULES:
        why = stated(f"shift.{shift.reason}", cite(_SHIFT_RULES[shift.reason]), state.rules)
    elif shift.reason == "status":
        why = Reason(names.status_name(shift.source, state), cite("13.3 R"))
    elif shift.reason == "technique":
        why = Reason(names.action_name(shift.source, state.repertoire), cite("13.2 R"))
    else:
        action = names.action_name(shift.source or shift.reason, state.repertoire)
        paid = _("The price of {action}", action=action)
        why = Reason(paid, cite(_PRICES[shift.reason]) if shift.reason in _PRICES else None)
    if shift.reason == "break":
        text = _("Break! {line}", line=text)
    return LogLine(text, "result", shift.fighter, (why,))


def _ground_held(event: e.GroundHeld, state: BattleState) -> LogLine:
    team = names.team_name(event.team, state)
    text = _(
        "{team} holds the ground: {n} of {needed}", team=team, n=event.rounds, needed=event.needed
    )
    return LogLine(text, "major")
