"""A fighter at one moment, as the mind sees it, wherever it may stand."""

from dataclasses import dataclass

from game.ai.conditions import Condition, Hindrance
from game.ai.forms import Armament, Form, might
from game.ai.lore import Lore
from game.battle.fighter import Fighter
from game.battle.world import World
from game.model.sections import AttackRules, CrashRules, DiceRules
from game.rules.initiative import can_be_broken

TURN = 8.0
"""What a turn of the yardstick's is worth."""

_PLENTY = 22
"""Initiative beyond this is more than one blow can use."""
_CRASH = 0.5
_DICE_FOR_A_WOUND, _SPARE = 4, 6


def reserve(initiative: float) -> float:
    """What Initiative is worth. A Crash ends by itself, so its depth matters less."""
    if initiative < 0.5:
        return 0.25 * max(initiative, -12) - _CRASH
    return initiative if initiative <= _PLENTY else _PLENTY + 0.3 * (initiative - _PLENTY)


def need_of(team: str, standing: list[Fighter]) -> float:
    """The share of a team's Initiative that it has a use for, with the wounds left to deal."""
    held = sum(max(each.initiative.score, 0) for each in standing if each.team == team)
    to_deal = sum(each.stance().wounds_to_out for each in standing if each.team != team)
    return min(1.0, (_SPARE + _DICE_FOR_A_WOUND * to_deal) / max(held, 1))


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """`hindrance`, `arms`, `move` and `wings` are those of the turn that is being reckoned.

    It `grips` a fighter that it can strike with no defence, and that is then its only target.
    """

    id: str
    team: str
    form: Form
    condition: Condition
    initiative: int
    breakable: bool
    importance: float
    """How many times its worth its team loses with it."""
    thrift: float
    """What a point of its Initiative is worth."""
    hindrance: Hindrance
    arms: tuple[Armament, ...]
    move: int
    wings: bool
    grips: str | None
    value: float
    """Its worth, with its Initiative, less what its statuses will take from its next turn."""


def figure_of(
    world: World,
    lore: Lore,
    fighter: Fighter,
    importance: float,
    need: float = 1.0,
    at_once: bool = False,
) -> Figure:
    """With a view to its next turn or, `at_once`, to an attack now from where it stands."""
    form, condition = lore.form(world, fighter), lore.condition(world, fighter)
    hindrance = condition.now if at_once else condition.next_turn
    control, initiative = fighter.control, fighter.initiative
    gripping = control is not None and (not control.chosen if at_once else control.turns > 0)
    arms = form.ready if at_once else form.arms
    if gripping:
        arms = tuple(arm for arm in arms if not arm.range)
    elif not hindrance.attacks:
        arms = ()
    move = form.move if hindrance.runs else form.jump
    hindered = _hindered_might(world, form, condition.next_turn)
    return Figure(
        id=fighter.id,
        team=fighter.team,
        form=form,
        condition=condition,
        initiative=initiative.score,
        breakable=can_be_broken(
            initiative.left_crash_in, world.order.round, world.rules[CrashRules]
        ),
        importance=importance,
        thrift=form.thrift * need,
        hindrance=hindrance,
        arms=arms,
        move=move if hindrance.moves and not (at_once or gripping) else 0,
        wings=form.wings and hindrance.flies and not at_once,
        grips=fighter.partner().id if gripping else None,
        value=form.worths[0] * importance
        + form.thrift * need * reserve(initiative.score)
        - TURN / 2 * (form.might - hindered)
        + (min(control.turns, 3) * TURN / 8 if control else 0),
    )


def _hindered_might(world: World, form: Form, hindrance: Hindrance) -> float:
    if not hindrance.attacks:
        return 0.0
    if not (hindrance.one_handed or hindrance.two_handed or hindrance.damage):
        return form.might
    dice, ties = world.rules[DiceRules], world.rules[AttackRules].needed(0)
    return max(might(dice, ties, arm, hindrance.dice(arm), hindrance.damage) for arm in form.arms)
