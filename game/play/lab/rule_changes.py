"""The ruleset by maneuver, and what a change to it does to one action."""

from msgspec.structs import replace

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.dash import Dash
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.edits import GiveTurn, SetRules
from game.battle.state.snapshot import BattleState
from game.files.content.rulesets import default_ruleset
from game.model.ruleset import SECTIONS, Ruleset
from game.play.lab.measures import measured
from game.play.lab.options import compared
from game.play.lab.replies import Replies
from game.play.lab.table import NOTHING
from game.text.say import _, number, percent


def rule_groups() -> dict[str, list[str]]:
    """The sections that an action's file brings go together. The maneuvers come first."""
    actions = compared(BUILT_IN_ACTIONS)
    owners = {action.command.__module__: action.id for action in reversed(actions)}
    maneuvers = [action.id for action in actions if action.listing.group == "maneuver"]
    groups: dict[str, list[str]] = {do: [] for do in maneuvers}
    for key, section in SECTIONS.items():
        groups.setdefault(owners.get(section.__module__, key), []).append(key)
    return {group: sections for group, sections in groups.items() if sections}


def switching_to(wanted: Ruleset, now: Ruleset) -> SetRules:
    return SetRules(name=wanted.name, change=wanted.differences(now))


def what_changes(state: BattleState, action: Action) -> list[tuple[str, str, str]]:
    """Each figure's name, its value under the default rules, and its value now."""
    labels = (
        _("Takes effect"),
        _("Damage on average"),
        _("Crashes it"),
        _("Puts it out"),
        _("Its Defence once hit"),
        _("Its attack dice once hit"),
        _("Its reply's damage once hit"),
    )
    usual, now = (
        _figures(replace(state, rules=r), action) for r in (default_ruleset(), state.rules)
    )
    return list(
        zip(labels, usual or [NOTHING] * len(labels), now or [NOTHING] * len(labels), strict=True)
    )


def _figures(state: BattleState, action: Action) -> list[str] | None:
    """With a whole turn, and after moving into reach if need be. None if it is refused even so."""
    battle = Battle(state)
    assert state.order.active
    battle.play(GiveTurn(fighter=state.order.active))
    if battle.check(action):
        move_path = battle.approach(action, battle.reachable_paths(state.order.active))
        for dash in Dash.along(move_path) if move_path else ():
            battle.play(dash)
    if battle.check(action):
        return None
    outlook = battle.forecast(action)
    target = outlook.target or ""
    hits = (b for b in outlook.branches if b.won_by(outlook.by) and not b.puts_out(target))
    hit = next(hits, None)
    return [
        percent(outlook.effect),
        number(measured(outlook, "damage"), ".1f"),
        percent(outlook.crash),
        percent(outlook.out),
        *(_once_hit(Battle(hit.state), state.order.active, target) if hit else [NOTHING] * 3),
    ]


def _once_hit(battle: Battle, attacker: str, target: str) -> list[str]:
    sheet = battle.sheet(target)
    with battle.opened() as world:
        reply = Replies().best(world, world[attacker], [world[target]])
    return [
        number(sheet.defence.total),
        number(sheet.withering_attack.total),
        number(reply.loss, ".1f"),
    ]
