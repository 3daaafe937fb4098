"""Where a scenario's steps leave its battle, which is where play goes on."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Any

from msgspec.structs import asdict, replace

from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.commands.command import Command, Refused
from game.battle.edits import Edit, SetRules, SetSandbox
from game.battle.setup import Entrant
from game.battle.state.snapshot import BattleState, FighterState
from game.files.content.repertoires import with_techniques
from game.files.content.search_paths import SCENES
from game.files.content.writer import profile_of
from game.files.scenario.scenario import Scenario
from game.model.message import BadInput
from game.model.ruleset import Ruleset
from game.model.techniques import Repertoire

DEFAULT_SEED = 0
"""Of the steps of a file that names none."""


class Scene(Scenario, frozen=True, kw_only=True):
    """A scenario whose steps have been played. Its `setup` only describes the `position`."""

    position: BattleState

    def under(self, rules: Ruleset, repertoire: Repertoire) -> "Scene":
        edit = SetRules(name=rules.name, change=rules.differences(self.position.rules))
        position = with_techniques(self.position, repertoire.differences(self.position.repertoire))
        return _scene_at(_after(position, [edit]), self)


def scripted(command: Command) -> Command:
    """In a script, an attack that gives no `react` goes unanswered."""
    if isinstance(command, Action) and command.react is None:
        return replace(command, react="none")
    return command


def opened(scenario: Scenario) -> BattleState:
    """Before the first step, with the dice that the steps were written for."""
    seed = DEFAULT_SEED if scenario.seed is None else scenario.seed
    return Battle.begin(scenario.setup, seed).state()


def featured_action(scenario: Scenario) -> Action | None:
    """A ready scene's last step is its question, which is previewed rather than played."""
    last = scenario.steps[-1].command if scenario.steps else None
    if isinstance(last, Action) and scenario.path and SCENES.ships(scenario.path):
        return last
    return None


def commands_of(scenario: Scenario) -> tuple[Command, ...]:
    """The steps that lead to its position."""
    steps = scenario.steps[:-1] if featured_action(scenario) else scenario.steps
    return tuple(scripted(step.command) for step in steps)


def scene_of(scenario: Scenario) -> Scene:
    """If the steps leave nothing to fight for, it stands before the first of their actions."""
    start, commands = opened(scenario), commands_of(scenario)
    position = _after(start, commands)
    if position.result or len(position.standing_teams) < 2:
        edits = takewhile(lambda command: isinstance(command, Edit), commands)
        position = _after(start, [*edits, SetSandbox(on=position.goals.sandbox)])
    return _scene_at(position, scenario)


def played_on(scenario: Scenario) -> Scenario:
    """What a battle starts from: a `Scene` if there are steps to play, but a drill as it is."""
    goes_on = commands_of(scenario) or (scenario.join_battle and not isinstance(scenario, Scene))
    return scene_of(scenario) if goes_on and scenario.kind != "drill" else scenario


def as_skirmish(scenario: Scenario) -> Scenario:
    """As `played_on`. The ready scenes are sandboxes with fixed dice only for the lab's sake."""
    if featured_action(scenario):
        position = _after(scene_of(scenario).position, [SetSandbox(on=False)])
        return _scene_at(position, replace(scenario, seed=None))
    return played_on(scenario)


def _after(state: BattleState, commands: Iterable[Command]) -> BattleState:
    """As in the lab, a step that cannot be played changes nothing."""
    battle = Battle(state)
    for command in commands:
        with suppress(Refused, BadInput):
            battle.play(command)
    return battle.state()


def _scene_at(position: BattleState, scenario: Scenario) -> Scene:
    sides = position.sides
    standing = (each for each in position.fighters if each.position)
    by_side = sorted(standing, key=lambda each: sides.index(each.identity.side))
    setup = replace(
        scenario.setup,
        rules=position.rules,
        armoury=position.armoury,
        repertoire=position.repertoire,
        grid=position.grid,
        entrants=tuple(map(_entrant, by_side)),
        items=tuple((lying.item.id, lying.at) for lying in position.ground.items),
        goals=position.goals,
    )
    fields: dict[str, Any] = {"setup": setup, "steps": (), "position": position}
    return Scene(**asdict(scenario) | fields)


def _entrant(fighter: FighterState) -> Entrant:
    assert fighter.position
    identity = fighter.identity
    return Entrant(
        id=identity.id,
        name=identity.name,
        side=identity.side,
        team=identity.team,
        profile=profile_of(fighter),
        position=fighter.position,
        initiative=fighter.initiative.score,
        wounds=fighter.health.wounds,
    )
