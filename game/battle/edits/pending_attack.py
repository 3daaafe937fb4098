"""What an edit does to an attack that is waiting for its answer."""

from msgspec.structs import replace

from game.battle.actions.react import attack_of, offers
from game.battle.ecs.world import World
from game.battle.queries.movement import moving_might_cure
from game.battle.state.agenda import Ask, Reaction
from game.battle.state.components import Stride, Turn
from game.battle.state.snapshot import BattleState
from game.board.sight import in_close_reach


def with_pending_rechecked(world: World, state: BattleState) -> BattleState:
    """The question as it would be put now. If it would not, the attacker has its action back."""
    ask = state.pending
    if ask is None:
        return state
    if offered := offers_in(world, state, ask):
        return replace(state, pending=replace(ask, offers=offered))
    fighters = tuple(
        replace(each, turn=_refunded(each.turn, attack_of(ask).action_id))
        if each.id == ask.attacker
        else each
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
        attack, actor, target = attack_of(ask), world[ask.attacker], world[ask.target]
        spec = attack.spec(world)
        offered = offers(world, actor, target)
        actor.put(Turn("started"))
        actor.put(Stride())
        refusal = spec.check_actor(world, actor) or attack.check(world, actor)
        # An attack that begins with a run has already made it.
        arrived = "move" in spec.capabilities and in_close_reach(
            world.grid, actor.position, target.position
        )
        return offered if refusal is None or (arrived and moving_might_cure(refusal)) else ()


def _refunded(turn: Turn, action: str) -> Turn:
    done, mains = (tuple(a for a in spent if a != action) for spent in (turn.done, turn.mains))
    return replace(turn, done=done, mains=mains, attacked=False)
