"""A fighter at one moment, as the evaluator sees it, wherever it may stand."""

from collections.abc import Hashable
from dataclasses import dataclass

from game.ai.bans import NO_BANS, Bans
from game.ai.evaluation.cache import StatsCache
from game.ai.evaluation.combat_stats import AttackMode, CombatStats, offence_of
from game.ai.evaluation.status_effects import StatusEffects, TurnModifiers
from game.battle.actions.dash import Jump
from game.battle.actions.door import Door
from game.battle.commands.action import check_can_pay
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.board.distances import NO_WAY
from game.model.grid import Grid
from game.model.sections import (
    AttackRules,
    BoardRules,
    CrashRules,
    DiceRules,
    FallRules,
    MovementRules,
)
from game.model.techniques import Technique
from game.rules.initiative import can_be_broken

TURN = 8.0
"""The value of an average fighter's turn."""

HAZARD_WOUND = 2.0
"""What a wound costs, beyond the value it takes, when no Initiative was spent to deal it."""
LEAST_FOR_A_RUN = 0.6 * TURN
"""The least that it costs to be one turn's run further from a fight or a goal."""
_PLENTY = 22
"""Initiative beyond this is more than one blow can use."""
_CRASH = 0.5
_KNOCKED_DOWN = TURN / 4
_DICE_FOR_A_WOUND, _SPARE = 4, 6


def initiative_utility(initiative: float) -> float:
    """What Initiative is worth. A Crash ends by itself, so its depth matters less."""
    if initiative < 0.5:
        return 0.25 * max(initiative, -12) - _CRASH
    return initiative if initiative <= _PLENTY else _PLENTY + 0.3 * (initiative - _PLENTY)


def initiative_need(team: str, standing: list[Fighter]) -> float:
    """The share of a team's Initiative that it has a use for, with the wounds left to deal."""
    held = sum(max(each.initiative.score, 0) for each in standing if each.team == team)
    to_deal = sum(each.stance().wounds_to_out for each in standing if each.team != team)
    return min(1.0, (_SPARE + _DICE_FOR_A_WOUND * to_deal) / max(held, 1))


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """`modifiers`, `modes`, `move` and `wings` are those of the turn in question.

    It `grips` a fighter that it can strike with no defence, and that is then its only target.
    """

    id: str
    team: str
    stats: CombatStats
    effects: StatusEffects
    initiative: int
    breakable: bool
    importance: float
    """How many times its value its team loses with it."""
    initiative_value: float
    """What a point of its Initiative is worth."""
    modifiers: TurnModifiers
    modes: tuple[AttackMode, ...]
    move: int
    wings: bool
    grips: str | None
    control_to_spare: int
    """The turns of control that it could put into a Slam in its next turn."""
    value: float
    """Its own, with its Initiative, less what its statuses will take from its next turn."""
    burn_cost: float
    """The value that it would lose in a fire."""
    fire_detour: int
    """The metres that it would walk to keep out of one, or `NO_WAY` if one would put it out."""
    techniques: tuple[Technique, ...]
    """Those that it could turn on an enemy in its next turn."""
    leap: int
    """The metres that it could leap then, and still attack."""
    soak: int
    jump: int | None
    """Its metres of Jump, if it may jump."""
    opens_doors: bool
    fall: FallRules
    gait: Hashable
    """Units with an equal one get about alike."""

    def ground(self, grid: Grid) -> Grid:
        """The map on which it plans its way: a door costs no movement to open."""
        return grid.with_doors_open if self.opens_doors and grid.edges else grid

    def fall_cost(self, levels: int) -> float:
        """The value that it would lose by a fall."""
        wounds = self.fall.wounds_for(levels)
        cost = cost_of_change(self.stats, self.initiative, self.importance, 0, wounds)
        return cost + self.prone_cost

    @property
    def prone_cost(self) -> float:
        return 0.0 if self.stats.mount else _KNOCKED_DOWN * self.stats.offence


def unit_of(
    world: World,
    cache: StatsCache,
    fighter: Fighter,
    importance: float,
    need: float = 1.0,
    at_once: bool = False,
    banned: Bans = NO_BANS,
) -> Unit:
    """With a view to its next turn or, `at_once`, to an attack now from where it stands."""
    stats, effects = cache.stats(world, fighter), cache.effects(world, fighter)
    modifiers = effects.now if at_once else effects.next_turn
    control, initiative = fighter.control, fighter.initiative
    kept = control_kept(fighter) if control else 0
    gripping = control is not None and (not control.chosen if at_once else kept > 0)
    modes = stats.ready if at_once else stats.modes
    if gripping:
        modes = (stats.unarmed,)
    elif not modifiers.attacks:
        modes = ()
    elif stats.mount and stats.mount.enclosed:
        modes = tuple(mode for mode in modes if mode.range)
    move = max(stats.move + modifiers.move, 0) if modifiers.runs else stats.jump
    hindered = modified_offence(world, stats, effects.next_turn)
    value = (
        stats.values[0] * importance
        + stats.initiative_value * need * initiative_utility(initiative.score)
        - TURN / 2 * (stats.offence - hindered)
        + min(kept, 3) * TURN / 8
    )
    if any(effects.turn_start):
        value -= cost_of_change(stats, initiative.score, importance, *effects.turn_start)
    hostile: tuple[Technique, ...] = ()
    leap = 0
    if fighter.techniques and not (at_once or gripping):
        ready = _ready_next_turn(fighter, modifiers)
        leaps = (t.range or 0 for t in ready if t.has("leap") and t.action != "main")
        hostile, leap = tuple(filter(_is_hostile, ready)), max(leaps, default=0)
    fire = world.rules[BoardRules].fire
    if fire < len(stats.values):
        burn_cost = (stats.values[0] - stats.values[fire]) * importance + HAZARD_WOUND * fire
        fire_detour = _detour_worth(burn_cost, stats.move)
    else:
        burn_cost, fire_detour = value + TURN * stats.offence, NO_WAY
    jumps = world.rules[MovementRules].jumps and Jump.do not in banned
    move = move if modifiers.moves and not (at_once or gripping) else 0
    wings = stats.wings and modifiers.flies and not at_once
    jump, opens_doors = stats.jump if jumps and not stats.mount else None, Door.do not in banned
    return Unit(
        id=fighter.id,
        team=fighter.team,
        stats=stats,
        effects=effects,
        initiative=initiative.score,
        breakable=can_be_broken(
            initiative.left_crash_in, world.order.round, world.rules[CrashRules]
        ),
        importance=importance,
        initiative_value=stats.initiative_value * need,
        modifiers=modifiers,
        modes=modes,
        move=move,
        wings=wings,
        grips=fighter.partner().id if gripping else None,
        control_to_spare=min(kept - 1, stats.stance.attribute("strength").value) if kept else 0,
        value=value,
        burn_cost=burn_cost,
        fire_detour=fire_detour,
        techniques=hostile,
        leap=leap,
        soak=max(stats.soak + effects.soak, 0),
        jump=jump,
        opens_doors=opens_doors,
        fall=world.rules[FallRules],
        gait=(move, stats.move, wings, leap, jump, fire_detour, opens_doors),
    )


def control_kept(fighter: Fighter) -> int:
    """Its turns of control, less the one that its victim takes by fighting back."""
    assert fighter.control
    return max(fighter.control.turns - (not fighter.partner().forbidden("act", "attack")), 0)


def cost_of_change(
    stats: CombatStats, score: int, importance: float, initiative: int, wounds: int
) -> float:
    """The value that a fighter with that `score` loses by gaining some Initiative and wounds."""
    lost = initiative_utility(score) - initiative_utility(score + initiative)
    if wounds >= len(stats.values):
        harm = stats.values[0] * importance + TURN * stats.offence
    elif wounds >= 0:
        harm = (stats.values[0] - stats.values[wounds]) * importance + HAZARD_WOUND * wounds
    else:
        harm = -HAZARD_WOUND * min(-wounds, stats.stance.wounds)
    return stats.initiative_value * lost + harm


def _ready_next_turn(fighter: Fighter, modifiers: TurnModifiers) -> list[Technique]:
    def is_ready(technique: Technique) -> bool:
        use = fighter.usage.of(technique.id)
        return (
            use.rest <= 1
            and (technique.uses is None or use.times < technique.uses)
            and not check_can_pay(fighter, technique.cost)
            and (modifiers.attacks or not technique.is_attack)
            and (modifiers.moves or not technique.has("leap"))
        )

    known = fighter.techniques if modifiers.techniques else ()
    return [each for each in known if not each.is_passive and is_ready(each)]


def _is_hostile(technique: Technique) -> bool:
    """Whether it can be aimed so as to fall on an enemy."""
    if technique.target == "enemy":
        return technique.area is None or technique.affects != "allies"
    if technique.area is None and (technique.target != "square" or technique.has("leap")):
        return False
    return technique.affects != "allies"


def _detour_worth(cost: float, move: int) -> int:
    """Were it any less, the way would lead through a fire that the fighter then refuses to cross.

    It is rounded up to a power of two, so that fighters share their distance fields.
    """
    return 1 << int(cost / LEAST_FOR_A_RUN * max(move, 1)).bit_length()


def modified_offence(world: World, stats: CombatStats, modifiers: TurnModifiers) -> float:
    if not modifiers.attacks:
        return 0.0
    if not (modifiers.one_handed or modifiers.two_handed or modifiers.damage):
        return stats.offence
    dice, ties = world.rules[DiceRules], world.rules[AttackRules].needed(0)
    return max(
        offence_of(dice, ties, mode, modifiers.dice(mode), modifiers.damage) for mode in stats.modes
    )
