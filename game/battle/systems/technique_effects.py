"""What each effect of a technique asks of the systems. One that cannot apply asks nothing."""

from game.battle.actions.grapple import wrestling
from game.battle.actions.stand import standing_up
from game.battle.actions.trip import PRONE, check_can_trip
from game.battle.actions.use import check_swap
from game.battle.commands.bonds import check_can_bond
from game.battle.ecs import requests as r
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.world import World
from game.battle.state.agenda import Requests
from game.board.hurling import item_landing
from game.board.lines import heading
from game.board.sight import in_close_reach
from game.model.gear import UNARMED
from game.model.sections import BoardRules
from game.model.techniques import Effect
from game.model.terms import Term
from game.rules.contests import Contest
from game.rules.dice import Pool
from game.rules.initiative import Shift


def consequences(world: World, request: r.ApplyEffect) -> Requests:
    effect, fighter, user = request.effect, world[request.fighter], world[request.user]
    match effect.verb:
        case "push" | "pull":
            return _hurling(request, user, fighter)
        case "swap" if not check_swap(world, user, fighter):
            return (r.Swap(user.id, fighter.id),)
        case "status":
            return _giving(world, request, fighter)
        case "lift" if effect.lift == PRONE.name:
            return standing_up(world, fighter) if fighter.status(PRONE) else ()
        case "lift" if effect.lift:
            return (r.RemoveStatus(fighter.id, effect.lift),)
        case "disarm" if weapon := fighter.gear.wielded:
            way = heading(user.at, fighter.at), effect.disarm or 0
            landing = item_landing(world.grid, world.rules[BoardRules], fighter.at, *way)
            return (r.ThrowItem(fighter.id, weapon, landing, "disarmed"),)
        case "grapple" if _can_grapple(world, user, fighter):
            return (_control_roll(world, request, user, fighter),)
        case "down":
            return (r.Fall(fighter.id),)
        case "unhorse" if (mount := fighter.stance().mount) and not mount.enclosed:
            return (r.Fall(fighter.id, off_mount=True),)
    return changing_numbers(fighter.id, effect, "technique", request.technique)


def changing_numbers(fighter: str, effect: Effect, reason: str, source: str) -> Requests:
    """The effects that a status can have too. `source` is its id, or the technique's."""
    if effect.initiative:
        yield r.ShiftInitiative(Shift(fighter, effect.initiative, reason, source=source))
    if effect.wounds:
        yield r.Wound(fighter, effect.wounds, "technique")
    if effect.heal:
        yield r.Heal(fighter, effect.heal)


def _hurling(request: r.ApplyEffect, user: Fighter, fighter: Fighter) -> Requests:
    effect, origin, bond = request.effect, request.origin or user.at, fighter.bond()
    if origin == fighter.at or (bond and bond.other == user.id):
        return
    far = effect.pull if effect.push is None else effect.push
    metres = user.stance().throw if far == "throw" else far or 0
    if effect.push is None:
        yield r.Pull(fighter.id, origin, metres, user.id)
    else:
        yield r.Knockback(fighter.id, heading(origin, fighter.at), metres)


def _giving(world: World, request: r.ApplyEffect, fighter: Fighter) -> Requests:
    effect = request.effect
    assert effect.status
    kind = world.status_kind(effect.status)
    if kind is PRONE:
        if not check_can_trip(fighter):
            yield r.AddStatus(fighter.id, PRONE.lasting())
        return
    named = {"user": request.user, "target": request.target, None: fighter.id}
    whose = named[effect.until or effect.through]
    whose = fighter.id if world[whose].out else whose
    if ("fly" in kind.custom.forbids) if kind.custom else ("fly" in kind.forbids):
        yield r.Fall(fighter.id)
    yield r.AddStatus(fighter.id, kind.until(whose) if effect.until else kind.through(whose))


def _can_grapple(world: World, user: Fighter, target: Fighter) -> bool:
    if user.crashed or user.team == target.team or user.forbidden("grip"):
        return False
    near = in_close_reach(world.grid, user.position, target.position)
    return near and not check_can_bond(world, user, target)


def _control_roll(
    world: World, request: r.ApplyEffect, user: Fighter, target: Fighter
) -> r.RollControl:
    name = world.repertoire.techniques[request.technique].name
    mine = wrestling(user, world.armoury.weapons[UNARMED])
    contest = Contest(
        Pool("control", user.id, mine.plus(Term(request.effect.grapple or 0, "technique", name))),
        Pool("resist", target.id, wrestling(target, None)),
    )
    bonus = request.bonus
    return r.RollControl(user.id, target.id, bonus.on_contest(contest) if bonus else contest)
