"""What things are called, and what they do under the ruleset in force.

Everything is found by its id (`action.<do>`, `status.<kind>`, `key.<section>.<key>`), so a new
action or status needs only its entries in the catalogs. Names of choices are in lower case.
"""

from collections.abc import Sequence
from itertools import groupby

from game.battle.actions.feint import FeintRules
from game.battle.actions.hold import HoldRules
from game.battle.commands.command import Command
from game.battle.edits.edit import Edit
from game.battle.state.snapshot import BattleState
from game.battle.state.statuses import Status, status_title
from game.model.message import message
from game.model.ruleset import Ruleset
from game.model.techniques import NO_TECHNIQUES, Repertoire
from game.model.terrain import Terrain
from game.text.say import (
    _,
    has_message,
    number,
    sanitised,
    say,
    translate_name,
    translate_side,
)
from game.text.techniques import custom_status_effect, technique_rule

# Fighters, gear and sides


def fighter_name(state: BattleState, fighter_id: str) -> str:
    """Its id, if the lab has since taken it away."""
    names = (each.identity.name for each in state.everyone if each.id == fighter_id)
    return translate_name(next(names, fighter_id))


def item_name(state: BattleState, item_id: str) -> str:
    return translate_name(state.armoury[item_id].name if item_id in state.armoury else item_id)


def side_name(side: str) -> str:
    """Also for a team."""
    return translate_side(side)


def team_label(team: str, state: BattleState) -> str:
    """Allies whose team has no name of its own go by those of all their sides: "Red + Green"."""
    members = (each.identity for each in state.fighters if each.identity.team == team)
    sides = dict.fromkeys(each.side for each in members)
    return " + ".join(map(side_name, sides if team in sides else [team]))


def team_name(team: str, state: BattleState) -> str:
    """Its label, as it stands in a sentence."""
    label = team_label(team, state)
    return label if label == side_name(team) else _("The team of {sides}", sides=label)


def trait_name(trait: str) -> str:
    """Any field of `Traits`."""
    return say(f"trait.{trait}")


def height_name(height: str) -> str:
    return say(f"height.{height}")


def terrain_name(terrain: Terrain) -> str:
    return say(f"terrain.{terrain.word}")


def terrain_effect(terrain: Terrain, rules: Ruleset) -> str:
    return under(rules, f"terrain.{terrain.word}.effect")


# Actions and reactions


def action_name(do: str, known: Repertoire) -> str:
    if technique := known.techniques.get(do):
        return translate_name(technique.name)
    return say(f"action.{do}") if has_message(f"action.{do}") else sanitised(do)


def action_rule(do: str, state: BattleState) -> str:
    """The rule in two lines."""
    if technique := state.repertoire.techniques.get(do):
        return technique_rule(technique, state.repertoire)
    return under(state.rules, _switched(f"action.{do}.rule", state.rules))


def _switched(code: str, rules: Ruleset) -> str:
    """Where a switch changes what a rule does, there are other words for it."""
    variants = {
        "action.feint.rule.everyone": rules[FeintRules].helps == "everyone",
        "action.hold.rule.holder_moves": rules[HoldRules].holder_moves,
        "status.holding.effect.holder_moves": rules[HoldRules].holder_moves,
    }
    return next((each for each, is_on in variants.items() if is_on and each.startswith(code)), code)


def preparation_name(do: str) -> str:
    """As in "Feint first"."""
    code = f"action.{do}.first"
    return (
        say(code)
        if has_message(code)
        else _("{action} first", action=action_name(do, NO_TECHNIQUES))
    )


def group_name(group: str) -> str:
    """A `Listing.group`."""
    return say(f"group.{group}")


def cost_name(cost: str) -> str:
    return say(f"cost.{cost}")


def kind_name(kind: str) -> str:
    return say(f"kind.{kind}")


def reaction_name(answer: str) -> str:
    """A reaction, or `none`."""
    return say(f"reaction.{answer}")


def reaction_rule(answer: str, rules: Ruleset) -> str:
    return under(rules, f"reaction.{answer}.rule")


def roll_name(roll: str) -> str:
    return say(f"roll.{roll}")


def field_label(field: str) -> str:
    """A field of a command, as `Action.choices` names it."""
    return say(f"field.{field}")


def choice_label(field: str, value: object, state: BattleState) -> str:
    """One of the values that `Action.choices` gives for a field."""
    if value is None:
        return say(f"field.{field}.default")
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    if has_message(f"{field}.{value}"):
        return say(f"{field}.{value}")
    if field in ("target", "by"):
        return fighter_name(state, str(value))
    return item_name(state, str(value))


_MANNERS = ("kind", "weapon", "item", "toward", "height")


def choices_made(
    command: Command, state: BattleState, fields: tuple[str, ...] = _MANNERS
) -> list[str]:
    """How an action is made, but not by whom or at whom: `["decisive", "barrel"]`."""
    given = [(field, getattr(command, field, None)) for field in fields]
    technique = state.repertoire.techniques.get(command.action_id)
    if technique and technique.damage == "none":
        given = [each for each in given if each[0] != "kind"]
    return [choice_label(field, value, state) for field, value in given if value is not None]


def command_name(command: Command, state: BattleState) -> str:
    """As in "Throw (decisive, barrel)"."""
    if command.do == "react":
        return reaction_name(command.step().get("with", "none"))
    if isinstance(command, Edit):
        return _("Edit ({do})", do=command.do)
    name, made = action_name(command.action_id, state.repertoire), choices_made(command, state)
    return f"{name} ({', '.join(made)})" if made else name


def turn_name(commands: Sequence[Command], state: BattleState) -> str:
    """As in "Dash, Feint, then Attack (decisive) → Bo". A target is named once for all in a row."""
    steps: list[str] = []
    for target, run in groupby(commands, lambda each: each.target_id):
        steps += (name for name, _same in groupby(command_name(each, state) for each in run))
        if target:
            steps[-1] += f" → {fighter_name(state, target)}"
    *first, last = steps
    return _("{first}, then {last}", first=", ".join(first), last=last) if first else last


# Statuses. `kind` may also be the derived `crashed` or `out`.


def status_name(kind: str, state: BattleState) -> str:
    return say(status_title(kind, state.repertoire))


def status_effect(kind: str, state: BattleState) -> str:
    if custom := state.repertoire.statuses.get(kind):
        return custom_status_effect(custom, state.repertoire)
    return under(state.rules, _switched(f"status.{kind}.effect", state.rules))


def status_gained(kind: str, state: BattleState) -> str | None:
    """As in "falls Prone". Those that are only bookkeeping have no such words."""
    if kind in state.repertoire.statuses:
        return say("effect.gains_status", status=status_name(kind, state))
    return say(code) if has_message(code := f"status.{kind}.gained") else None


def ends_by_rule(status: Status) -> bool:
    """Whether something other than the clock ends it, as standing up ends Prone."""
    lasts = status.kind in ("prone", "hidden") or status.bond in ("holder", "victim")
    return lasts and status.ends is None


def status_end(status: Status | str, state: BattleState) -> str:
    """As in "until the next turn of Ada"; for a kind alone, when that kind usually ends."""
    if isinstance(status, str):
        custom = status in state.repertoire.statuses
        return say("ends.lifted") if custom else under(state.rules, f"status.{status}.ends")
    if status.ends is None:
        return status_end(status.kind, state) if ends_by_rule(status) else say("ends.lifted")
    return say(f"ends.{status.ends.when}", fighter=fighter_name(state, status.ends.whose))


# The ruleset


def section_name(section: str) -> str:
    """A section with no name of its own goes by that of its action or status."""
    codes = (f"section.{section}", f"action.{section}", f"status.{section}")
    return say(next(filter(has_message, codes), section))


def key_label(section: str, key: str) -> str:
    return say(f"key.{section}.{key}")


def value_label(value: object) -> str:
    """The value of a ruleset key: a switch's option, yes or no, or numbers."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, int):
        return number(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(value_label, value))
    return say(f"option.{value}")


def under(rules: Ruleset, code: str) -> str:
    """A sentence in which `{shove_defence}` stands for the ruleset's `shove.defence`."""
    facts = {
        f"{section}_{key}": message(f"option.{value}") if isinstance(value, str) else value
        for section, table in rules.values.items()
        for key, value in table.items()
    }
    return say(code, **facts)
