"""What a decision cost: the best turn's chance of winning less its own, before any dice."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.ai.advice.hints import Hint, hint_for
from game.ai.evaluation.chances.win_chance import margin_of_error
from game.ai.search.turn_search import QUICK, TurnSearch
from game.battle.battle import Battle
from game.battle.commands.action import Action
from game.battle.commands.command import Command
from game.battle.state.snapshot import BattleState

_NEGLIGIBLE = 0.0005


class Judgement(Struct, frozen=True):
    """Unless it cost nothing, `better` is the rest of the turn as it might have been played."""

    cost: float = 0.0
    margin: float = 0.0
    better: tuple[Command, ...] = ()
    hint: Hint | None = None
    """The better turn, with its reason, as it is offered to one who tries again."""

    @property
    def is_mistake(self) -> bool:
        return self.cost > self.margin


def judge(state: BattleState, commands: Sequence[Command]) -> Judgement:
    """Of the decider's next commands, if the best that can be found were to follow them."""
    with Battle(state.without_dice()).opened() as world:
        search = TurnSearch(world, QUICK)
        turns, chosen = search.best_turns(), tuple(map(_as_chosen, commands))
        if not turns or chosen in (turns[0].opening, turns[0].commands):
            return Judgement()
        best, played = turns[0], search.turn_from(*chosen)
        cost = best.chance - played.chance
        if cost < _NEGLIGIBLE or best.commands == played.commands:
            return Judgement()
        margin = margin_of_error((best.chance + played.chance) / 2)
        return Judgement(cost, margin, best.commands, hint_for(search.evaluator, best))


def _as_chosen(command: Command) -> Command:
    """Without its dice or its target's answer. A bonus stays: it may be why it was chosen."""
    if isinstance(command, Action):
        command = replace(command, by=None, react=None)
    return replace(command, rolls={}, table=False)
