"""The chance of passing a drill with fair dice, worked out over the forecasts' branches."""

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.react import React
from game.battle.actions.release import Release
from game.battle.actions.savage import Savage
from game.battle.actions.slam import Slam
from game.battle.battle import Battle
from game.battle.lookahead.legal import all_forms
from game.play.script.drills import is_passed, opponents_reply

NEGLIGIBLE = 0.004
"""A branch less likely than this counts as a failure."""


class DrillOdds:
    """After the move in question, the pupil makes the best of the solution and plain attacks."""

    def __init__(self, drill):
        self.drill, self._known = drill, {}

    def after(self, state, *commands):
        branches = Battle(state).forecast(*commands).branches
        likely = (each for each in branches if each.chance > NEGLIGIBLE)
        return sum(each.chance * self._of(each.state) for each in likely)

    def _of(self, state):
        key = repr((state.fighters, state.order, state.pending, state.ground, state.result))
        if key not in self._known:
            self._known[key] = self._search(state)
        return self._known[key]

    def _search(self, state):
        battle = Battle(state)
        if is_passed(self.drill, battle):
            return 1
        if state.result:
            return 0
        if state.decider.identity.side != self.drill.side:
            reply = opponents_reply(self.drill, battle)
            answered = (replace(reply, react=each) for each in battle.forecast(reply).offers)
            return max(self.after(state, each) for each in (reply, *answered))
        known = {*self.drill.solution, React(), End()}
        known |= {each for each in battle.legal(PlainAttack.built_in) if each.weapon is None}
        if state.decider.control:
            known |= {*battle.legal(Savage.built_in), *battle.legal(Slam.built_in), Release()}
        return max(self.after(state, each) for each in known if battle.check(each) is None)


def rivals(battle):
    """Every answer, or every way to spend the Main action, with a dash if it needs one."""
    state = battle.state()
    if state.pending:
        return [(answer,) for answer in battle.legal()]
    paths, active = battle.reachable_paths(state.order.active), state.order.active
    actions = [each for each in battle.actions(active) if each.cost == "main"]
    with battle.opened() as world:
        able = [a for a in actions if not a.check_actor(world, world[active])]
        forms = [form for action in able for form in all_forms(world, action, world[active])]
    found = []
    for form in forms:
        if battle.check(form) is None:
            found.append((form,))
        elif form.target_id and (path := battle.approach(form, paths)):
            found.append((*Dash.along(path), form))
    return found
