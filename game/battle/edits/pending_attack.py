"""What an edit does to an attack that is waiting for its answer."""

from msgspec.structs import replace

from game.battle.actions.react import attack_of, offers
from game.battle.ecs.world import World
from game.battle.queries.movement import moving_might_cure
from game.battle.state.agenda import Ask, Reaction
from game.battle.state.components import Stride, TechniqueUse, Turn
from game.battle.state.snapshot import BattleState, FighterState
from game.board.sight import in_close_reach


def with_pending_rechecked(world: World, state: BattleState) -> BattleState:
    """The question as it would be put now. If it would not, the attacker has its action back."""
    ask = state.pending
    if ask is None:
        return state
    if offered := offers_in(world, state, ask):
        return replace(state, pending=replace(ask, offers=offered))
    fighters = tuple(
        _refunded(each, attack_of(ask).action_id) if each.id == ask.attacker else each
        for each in state.fighters
    )
    return replace(state, fighters=fighters, pending=None)


def offers_in(world: World, state: BattleState, ask: Ask) -> tuple[Reaction, ...]:
    """None at all if the attack could not be made in that state."""
    present = {fighter.id for fighter in state.fighters if fighter.position}
    if state.order.active != ask.attacker or not {ask.attacker, ask.target} <= present:
        return ()
    with world.speculate():
        world.load(state)
        actor, target = world[ask.attacker], world[ask.target]
        if (attack := attack_of(ask).as_attack(world)) is None:
            return ()
        offered = offers(world, actor, target)
        actor.put(Turn("started"))
        actor.put(Stride())
        refusal = attack.check_declared(world, actor)
        # An attack that begins with a run has already made it.
        arrived = "move" in attack.spec(world).capabilities and in_close_reach(
            world.grid, actor.position, target.position
        )
        return offered if refusal is None or (arrived and moving_might_cure(refusal)) else ()


def _refunded(fighter: FighterState, action: str) -> FighterState:
    turn, usage = fighter.turn, fighter.usage
    done, mains = (tuple(a for a in spent if a != action) for spent in (turn.done, turn.mains))
    if times := usage.of(action).times:
        usage = usage.with_use(TechniqueUse(action, times - 1))
    return replace(fighter, turn=replace(turn, done=done, mains=mains, attacked=False), usage=usage)
