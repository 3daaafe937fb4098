"""The form of the "× 1000" tab: which question to ask, who plays, and how many battles."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from msgspec.structs import replace

from game.ai.bans import CLASH, SPLIT
from game.ai.players import DEFAULT_PLAYER, PLAYERS
from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.attack import PlainAttack
from game.files.content.rulesets import default_ruleset
from game.model.ruleset import Ruleset
from game.play.lab.experiment import Experiment
from game.play.lab.options import selectable_actions
from game.play.match.descriptions import level_name
from game.play.sim.playout import Matchup
from game.play.sim.tally import counted_action_name
from game.text.names import side_name
from game.text.say import _, translate_name
from game.ui.kit import Child, Dropdown, NumberField, Text, Toggle, Widget, theme
from game.ui.screens.common.form_rows import CONTROL_WIDTH, heading, labelled_row, note
from game.ui.screens.common.seats import level_tips
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import join_battle_choice, known_rulesets

SimulationMode = Literal["fair", "rules", "ban"]
_MAX_BATTLES = 20_000
_BANNABLE_ACTIONS = (
    *(each.id for each in selectable_actions(BUILT_IN_ACTIONS) if each.command is not PlainAttack),
    SPLIT,
    CLASH,
)


class SimulationSettings:
    def __init__(self, model: LabModel) -> None:
        self.model = model
        self.mode: SimulationMode = "fair"
        self.player, self.count = DEFAULT_PLAYER, 1000
        self.ruleset, self.side, self.banned = "default", "", ""
        self._by_side = False
        self._players: dict[str, str] = {}
        self._rulesets: dict[str, Ruleset] = {}

    def read_rulesets(self) -> None:
        self._rulesets = known_rulesets()

    def why_not(self) -> str | None:
        """Why these battles cannot be played."""
        state = self.model.state
        if state.result:
            return _("The battle is over. Undo, or edit the position, to go on.")
        if len(state.standing_teams) < 2:
            return _(
                "This needs two fighters of different sides. The Add tool puts them on the board."
            )
        if self.mode == "rules" and self._rules_of_a().values == state.rules.values:
            return _("A and B have the same rules. Change a rule first")
        return None

    def experiment(self) -> Experiment:
        state, action = self.model.state, self.model.selected_action()
        players = {side: self._player_of(side) for side in state.sides}
        matchup = Matchup(
            start=state,
            players=players,
            seed=state.seed.value,
            info=self.model.session.info,
            join_battle=self.model.session.options.join_battle,
        )
        if self.mode == "rules":
            experiment = Experiment.of_rules(matchup, self._rules_of_a(), state.rules, self._side())
        elif self.mode == "ban":
            experiment = Experiment.without(matchup, self._side(), self._banned())
        else:
            experiment = Experiment((matchup,), ("",), self._side())
        if action and not experiment.watched:
            return replace(experiment, watched=(action.action_id,))
        return experiment

    def rows(self) -> Iterator[Child]:
        state = self.model.state
        if self.mode == "fair":
            yield Text(_("Is it fair?"), style=theme.HEADING, color=theme.GOLD)
            yield Text(
                _(
                    "The computer plays this fight again and again, with new dice. You see who"
                    " wins, who goes out, how and where."
                ),
                style=theme.SMALL,
            )
        else:
            yield note(
                _("The computer plays both sides from this position, with new dice each time.")
            )
            yield heading(_("Compare A with B"))
        yield join_battle_choice(self.model, "simulation.begins")
        if self.mode == "rules":
            rulesets = {key: translate_name(each.name) for key, each in self._rulesets.items()}
            yield self._choice("ruleset", "A", rulesets, self.ruleset)
            yield note(_("B has the rules as they are in the lab now."))
        if self.mode == "ban":
            actions = {key: counted_action_name(key, state.repertoire) for key in self._bannable()}
            yield self._choice("banned", _("B is without"), actions, self._banned())
        if self.mode != "fair":
            sides = {side: side_name(side) for side in state.sides}
            yield self._choice("side", _("Side"), sides, self._side())
        yield heading(_("The battles"))
        change = partial(setattr, self, "count")
        count = NumberField(
            "simulation.count", self.count, 1, _MAX_BATTLES, change, step=100, eager=True
        )
        yield labelled_row(_("How many"), count)
        yield from self._player_rows()

    def _player_rows(self) -> Iterator[Widget]:
        levels = {each: level_name(each) for each in PLAYERS}
        dropdown = partial(Dropdown[str], tips=level_tips(), width=CONTROL_WIDTH)
        if self._by_side:
            for side in self.model.state.sides:
                id, change = f"simulation.level.{side}", partial(self._players.__setitem__, side)
                yield labelled_row(
                    side_name(side), dropdown(id, levels, self._player_of(side), change)
                )
        else:
            for_all = dropdown(
                "simulation.player", levels, self.player, partial(setattr, self, "player")
            )
            yield labelled_row(_("Computer player"), for_all)
        yield Toggle(
            "simulation.by_side",
            _("A level for each side"),
            self._by_side,
            partial(setattr, self, "_by_side"),
        )

    def _choice(self, id: str, label: str, options: dict[str, str], value: str) -> Widget:
        change = partial(setattr, self, id)
        return labelled_row(
            label, Dropdown(f"simulation.{id}", options, value, change, width=CONTROL_WIDTH)
        )

    def _player_of(self, side: str) -> str:
        return self._players.get(side, self.player) if self._by_side else self.player

    def _side(self) -> str:
        state = self.model.state
        if self.side in state.sides:
            return self.side
        return state[state.order.active].identity.side if state.order.active else state.sides[0]

    def _banned(self) -> str:
        action, bannable = self.model.selected_action(), self._bannable()
        wanted = (self.banned, action.action_id if action else "")
        return next((each for each in wanted if each in bannable), bannable[0])

    def _bannable(self) -> list[str]:
        """The side's own techniques come first."""
        state, side = self.model.state, self._side()
        fighters = (each for each in state.fighters if each.position and each.identity.side == side)
        techniques = (each.id for fighter in fighters for each in state.techniques_of(fighter))
        return [*dict.fromkeys(techniques), *_BANNABLE_ACTIONS]

    def _rules_of_a(self) -> Ruleset:
        return self._rulesets.get(self.ruleset) or default_ruleset()
