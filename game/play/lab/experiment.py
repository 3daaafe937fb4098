"""Playing a position out many times, as it is or as A against B, and what that shows in words."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.ai.bans import BANNABLE, NO_BANS
from game.battle.battle import Battle
from game.battle.setup import Setup
from game.model.ruleset import Ruleset
from game.play.lab.rule_changes import rule_groups, switching_to
from game.play.match.seat_names import level_name
from game.play.sim.batch import Batch
from game.play.sim.playout import Record, Trial
from game.play.sim.tally import Comparison, Tally, use_name
from game.text.names import key_label, section_name, side_name, value_label
from game.text.say import _, named

LETTERS = "AB"
_CHANGES_NAMED = 2


class Experiment(Struct, frozen=True):
    """One trial, or A and B. B is judged by the wins of `side`; `watched` actions are counted."""

    trials: tuple[Trial, ...]
    labels: tuple[str, ...]
    side: str
    watched: tuple[str, ...] = ()

    @classmethod
    def of_rules(cls, trial: Trial, a: Ruleset, b: Ruleset, side: str) -> Self:
        """It watches the maneuvers whose rules differ."""
        differing = b.differences(a).keys()
        groups = (group for group, sections in rule_groups().items() if differing & set(sections))
        watched = tuple(group for group in groups if group in BANNABLE)
        trials = _under(a, trial), _under(b, trial)
        return cls(trials, (_described(a, b), _described(b, a)), side, watched)

    @classmethod
    def without(cls, trial: Trial, side: str, action: str) -> Self:
        bans = {**trial.bans, side: trial.bans.get(side, NO_BANS) | {action}}
        facts = {"side": side_name(side), "action": use_name(action)}
        labels = _("{side} with {action}", **facts), _("{side} without {action}", **facts)
        return cls((trial, replace(trial, bans=bans)), labels, side, (action,))

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(self.trials[0].teams.values()))

    def comparison(self, batch: Batch) -> Comparison | None:
        if len(self.trials) < 2 or not batch.played:
            return None
        return Comparison.of(batch.records(0), batch.records(1), self.trials[0].teams[self.side])

    def records(self, batch: Batch) -> list[Record] | dict[str, list[Record]]:
        """As a CSV file takes them."""
        if len(self.trials) < 2:
            return batch.records()
        return {letter: batch.records(index) for index, letter in enumerate(LETTERS)}

    def played_by(self) -> str:
        trial = self.trials[0]
        players = [f"{side_name(s)}: {level_name(str(trial.player(s)))}" for s in trial.teams]
        return _("Played by the computer ({players})", players=players)

    def uses(self, batch: Batch) -> Iterator[str]:
        """How often each side chose what is watched."""
        tallies = [Tally(batch.records(index)) for index in range(len(self.trials))]
        for action in self.watched:
            for side in self.trials[0].teams:
                means = [tally.uses(side, action) for tally in tallies]
                facts = {"side": side_name(side), "action": use_name(action), "a": means[0]}
                if len(means) == 1:
                    yield _("{side} chose {action} {a:.2f} times a battle", **facts)
                else:
                    words = _(
                        "{side} chose {action} {a:.2f} times a battle in A, {b:.2f} in B",
                        b=means[1],
                        **facts,
                    )
                    yield words

    def warnings(self, batch: Batch) -> Iterator[str]:
        tallies = [Tally(batch.records(index)) for index in range(len(self.trials))]
        banning = self.trials[0].bans != self.trials[-1].bans
        sides = [self.side] if banning else list(self.trials[0].teams)
        for action in self.watched if batch.played else ():
            if all(tally.seldom_uses(side, action) for tally in tallies for side in sides):
                yield _(
                    "The computer almost never chose {action}, so this says little about it.",
                    action=use_name(action),
                )


def _under(rules: Ruleset, trial: Trial) -> Trial:
    if isinstance(trial.start, Setup):
        return replace(trial, start=replace(trial.start, rules=rules))
    battle = Battle(trial.start)
    if rules.values != trial.start.rules.values:
        battle.play(switching_to(rules, trial.start.rules))
    return replace(trial, start=battle.state())


def _described(rules: Ruleset, other: Ruleset) -> str:
    """By what sets it apart, if that is little."""
    changes = [
        f"{section_name(section)}, {key_label(section, key)}: {value_label(value)}"
        for section, table in rules.differences(other).items()
        for key, value in table.items()
    ]
    if 0 < len(changes) <= _CHANGES_NAMED:
        return "; ".join(changes)
    name = named(rules.name)
    return _("{rules}, with {count:difference|differences}", rules=name, count=len(changes))
