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
from game.play.match.descriptions import level_name
from game.play.sim.batch import Batch
from game.play.sim.playout import BattleRecord, Matchup
from game.play.sim.tally import Comparison, Tally, counted_action_name
from game.text.names import key_label, section_name, side_name, value_label
from game.text.say import _, translate_name

LETTERS = "AB"
_CHANGES_NAMED = 2


class Experiment(Struct, frozen=True):
    """One matchup, or A and B. B is judged by the wins of `side`; `watched` actions are counted."""

    matchups: tuple[Matchup, ...]
    labels: tuple[str, ...]
    side: str
    watched: tuple[str, ...] = ()

    @classmethod
    def of_rules(cls, matchup: Matchup, a: Ruleset, b: Ruleset, side: str) -> Self:
        """It watches the maneuvers whose rules differ."""
        differing = b.differences(a).keys()
        groups = (group for group, sections in rule_groups().items() if differing & set(sections))
        watched = tuple(group for group in groups if group in BANNABLE)
        matchups = _under(a, matchup), _under(b, matchup)
        return cls(matchups, (_described(a, b), _described(b, a)), side, watched)

    @classmethod
    def without(cls, matchup: Matchup, side: str, action: str) -> Self:
        bans = {**matchup.bans, side: matchup.bans.get(side, NO_BANS) | {action}}
        facts = {"side": side_name(side), "action": counted_action_name(action)}
        labels = _("{side} with {action}", **facts), _("{side} without {action}", **facts)
        return cls((matchup, replace(matchup, bans=bans)), labels, side, (action,))

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(self.matchups[0].teams.values()))

    def comparison(self, batch: Batch) -> Comparison | None:
        if len(self.matchups) < 2 or not batch.played:
            return None
        return Comparison.of(batch.records(0), batch.records(1), self.matchups[0].teams[self.side])

    def records(self, batch: Batch) -> list[BattleRecord] | dict[str, list[BattleRecord]]:
        """As a CSV file takes them."""
        if len(self.matchups) < 2:
            return batch.records()
        return {letter: batch.records(index) for index, letter in enumerate(LETTERS)}

    def played_by(self) -> str:
        matchup = self.matchups[0]
        players = [f"{side_name(s)}: {level_name(str(matchup.player(s)))}" for s in matchup.teams]
        return _("Played by the computer ({players})", players=players)

    def uses(self, batch: Batch) -> Iterator[str]:
        """How often each side chose what is watched."""
        tallies = [Tally(batch.records(index)) for index in range(len(self.matchups))]
        for action in self.watched:
            for side in self.matchups[0].teams:
                means = [tally.uses(side, action) for tally in tallies]
                facts = {
                    "side": side_name(side),
                    "action": counted_action_name(action),
                    "a": means[0],
                }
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
        tallies = [Tally(batch.records(index)) for index in range(len(self.matchups))]
        banning = self.matchups[0].bans != self.matchups[-1].bans
        sides = [self.side] if banning else list(self.matchups[0].teams)
        for action in self.watched if batch.played else ():
            if all(tally.seldom_uses(side, action) for tally in tallies for side in sides):
                yield _(
                    "The computer almost never chose {action}, so this says little about it.",
                    action=counted_action_name(action),
                )


def _under(rules: Ruleset, matchup: Matchup) -> Matchup:
    if isinstance(matchup.start, Setup):
        return replace(matchup, start=replace(matchup.start, rules=rules))
    battle = Battle(matchup.start)
    if rules.values != matchup.start.rules.values:
        battle.play(switching_to(rules, matchup.start.rules))
    return replace(matchup, start=battle.state())


def _described(rules: Ruleset, other: Ruleset) -> str:
    """By what sets it apart, if that is little."""
    changes = [
        f"{section_name(section)}, {key_label(section, key)}: {value_label(value)}"
        for section, table in rules.differences(other).items()
        for key, value in table.items()
    ]
    if 0 < len(changes) <= _CHANGES_NAMED:
        return "; ".join(changes)
    name = translate_name(rules.name)
    return _("{rules}, with {count:difference|differences}", rules=name, count=len(changes))
