"""The ruleset's sections grouped by maneuver, and what a rule change does to one action."""

from typing import Any

from msgspec.structs import replace

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.dash import Dash
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.edits import GiveTurn, SetRules
from game.battle.state.snapshot import BattleState
from game.files.content.rulesets import default_ruleset
from game.model.ruleset import SECTIONS, Ruleset
from game.play.lab.options import comparable_actions
from game.play.lab.options_table import NOTHING
from game.play.lab.replies import ReplyFinder
from game.text.names import key_label, section_name, value_label
from game.text.say import _, number, percent


def rule_groups() -> dict[str, list[str]]:
    """Sections defined in an action's module are grouped under that action, maneuvers first."""
    actions = comparable_actions(BUILT_IN_ACTIONS)
    owners = {action.command.__module__: action.id for action in reversed(actions)}
    maneuvers = [action.id for action in actions if action.listing.group == "maneuver"]
    groups: dict[str, list[str]] = {action_id: [] for action_id in maneuvers}
    for key, section in SECTIONS.items():
        groups.setdefault(owners.get(section.__module__, key), []).append(key)
    return {group: sections for group, sections in groups.items() if sections}


def ruleset_edit(wanted: Ruleset, current: Ruleset) -> SetRules:
    """The edit that turns the current rules into the wanted ones."""
    return SetRules(name=wanted.name, change=wanted.differences(current))


def change_phrases(changes: dict[str, dict[str, Any]]) -> list[str]:
    """Each in the words of the Rules tab."""
    return [
        f"{_rule_name(section, key)}: {value_label(value)}"
        for section, table in changes.items()
        for key, value in table.items()
    ]


def _rule_name(section: str, key: str) -> str:
    """The label of jumps says enough without its section, which is mostly about split movement."""
    label = key_label(section, key)
    return label if key == "jumps" else f"{section_name(section)} · {label}"


def figures_against_default(state: BattleState, action: Action) -> list[tuple[str, str, str]]:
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
    default, current = (
        _figures(replace(state, rules=r), action) for r in (default_ruleset(), state.rules)
    )
    return list(
        zip(
            labels,
            default or [NOTHING] * len(labels),
            current or [NOTHING] * len(labels),
            strict=True,
        )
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
    forecast = battle.forecast(action)
    target = forecast.target or ""
    hits = (b for b in forecast.branches if b.won_by(forecast.by) and not b.puts_out(target))
    hostile = target and state[target].identity.team != state[state.order.active].identity.team
    hit = next(hits, None) if hostile else None
    return [
        percent(forecast.effect),
        number(forecast.damage.mean(float), ".1f"),
        percent(forecast.crash),
        percent(forecast.out),
        *(
            _figures_after_hit(Battle(hit.state), state.order.active, target)
            if hit
            else [NOTHING] * 3
        ),
    ]


def _figures_after_hit(battle: Battle, attacker: str, target: str) -> list[str]:
    sheet = battle.sheet(target)
    with battle.opened() as world:
        reply = ReplyFinder().best(world, world[attacker], [world[target]])
    return [
        number(sheet.defence.total),
        number(sheet.withering_attack.total),
        number(reply.loss, ".1f"),
    ]
