"""A batch of simulated battles, alone or as an A/B test, and its results in words."""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from game.ai.bans import BANNABLE, NO_BANS
from game.battle.battle import Battle
from game.battle.setup import Setup
from game.files.content.repertoires import changes_under, with_techniques
from game.model.ruleset import Definition, Ruleset
from game.play.lab.rule_changes import rule_groups, ruleset_edit
from game.play.match.descriptions import level_name
from game.play.sim.batch import Batch
from game.play.sim.playout import BattleRecord, Matchup
from game.play.sim.tally import Comparison, Tally, counted_action_name
from game.text.names import key_label, section_name, side_name, value_label
from game.text.say import _, translate_name

LETTERS = "AB"
_MAX_CHANGES_LISTED = 2
_GIVEN_UP_BELOW = 0.25
"""The share of its uses that an action keeps."""


class Experiment(Struct, frozen=True):
    """One matchup, or A and B. B is judged by the wins of `side`; `watched` actions are counted."""

    matchups: tuple[Matchup, ...]
    labels: tuple[str, ...]
    side: str
    watched: tuple[str, ...] = ()

    @classmethod
    def of_rules(
        cls, matchup: Matchup, a: Ruleset, b: Ruleset, side: str, own: Sequence[Definition] = ()
    ) -> Self:
        """Ruleset A against B, watching what differs. The scenario's `own` techniques stay."""
        differing = b.differences(a).keys()
        groups = (group for group, sections in rule_groups().items() if differing & set(sections))
        watched = tuple(group for group in groups if group in BANNABLE)
        matchups = _with_rules(a, matchup, own), _with_rules(b, matchup, own)
        changed = matchups[1].start.repertoire.differences(matchups[0].start.repertoire)
        watched += tuple(key for key, each in changed.techniques.items() if not each.is_passive)
        return cls(matchups, (_ruleset_label(a, b), _ruleset_label(b, a)), side, watched)

    @classmethod
    def without(cls, matchup: Matchup, side: str, action: str) -> Self:
        """A as given, against B in which `side` may not use `action`."""
        bans = {**matchup.bans, side: matchup.bans.get(side, NO_BANS) | {action}}
        fields = {
            "side": side_name(side),
            "action": counted_action_name(action, matchup.start.repertoire),
        }
        labels = _("{side} with {action}", **fields), _("{side} without {action}", **fields)
        return cls((matchup, replace(matchup, bans=bans)), labels, side, (action,))

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(self.matchups[0].teams.values()))

    def _name_of(self, action: str) -> str:
        first, last = self.matchups[0].start, self.matchups[-1].start
        return counted_action_name(action, first.repertoire | last.repertoire)

    def _chosen_ones(self) -> list[str]:
        """Of those that are watched. Nobody chooses a passive technique."""
        known = self.matchups[-1].start.repertoire.techniques
        return [each for each in self.watched if not (each in known and known[each].is_passive)]

    def comparison(self, batch: Batch) -> Comparison | None:
        if len(self.matchups) < 2 or not batch.played:
            return None
        return Comparison.of(batch.records(0), batch.records(1), self.matchups[0].teams[self.side])

    def records(self, batch: Batch) -> list[BattleRecord] | dict[str, list[BattleRecord]]:
        """In the shape that `write_csv` takes."""
        if len(self.matchups) < 2:
            return batch.records()
        return {letter: batch.records(index) for index, letter in enumerate(LETTERS)}

    def played_by(self) -> str:
        matchup = self.matchups[0]
        players = [f"{side_name(s)}: {level_name(str(matchup.player(s)))}" for s in matchup.teams]
        return _("Played by the computer ({players})", players=players)

    def uses(self, batch: Batch) -> Iterator[str]:
        """A sentence on how often each side chose each watched action."""
        tallies = batch.tallies
        for action in self._chosen_ones():
            for side in self.matchups[0].teams:
                means = [tally.uses(side, action) for tally in tallies]
                fields = {
                    "side": side_name(side),
                    "action": self._name_of(action),
                    "a": means[0],
                }
                if len(means) == 1:
                    yield _("{side} chose {action} {a:.2f} times a battle", **fields)
                else:
                    text = _(
                        "{side} chose {action} {a:.2f} times a battle in A, {b:.2f} in B",
                        b=means[1],
                        **fields,
                    )
                    yield text

    def warnings(self, batch: Batch) -> Iterator[str]:
        tallies = batch.tallies
        banning = self.matchups[0].bans != self.matchups[-1].bans
        sides = [self.side] if banning else list(self.matchups[0].teams)
        for action in self._chosen_ones() if batch.played else ():
            if all(tally.seldom_uses(side, action) for tally in tallies for side in sides):
                yield _(
                    "The computer almost never chose {action}, so this says little about it.",
                    action=self._name_of(action),
                )
            elif not banning:
                yield from self._given_up(action, tallies)

    def _given_up(self, action: str, tallies: Sequence[Tally]) -> Iterator[str]:
        """A change that makes a maneuver not worth choosing is no longer being measured."""
        uses = [
            sum(tally.uses(side, action) for side in self.matchups[0].teams) for tally in tallies
        ]
        for letter, here, there in zip(LETTERS, uses, reversed(uses), strict=False):
            if here < there * _GIVEN_UP_BELOW:
                yield _(
                    "In {letter} the computer all but stopped using {action}. So this shows what"
                    " doing without it is worth, not how it works there.",
                    letter=letter,
                    action=self._name_of(action),
                )


def _with_rules(rules: Ruleset, matchup: Matchup, own: Sequence[Definition]) -> Matchup:
    new = changes_under(rules, matchup.start.repertoire, own)
    if isinstance(matchup.start, Setup):
        repertoire = matchup.start.repertoire | new
        return replace(matchup, start=replace(matchup.start, rules=rules, repertoire=repertoire))
    battle = Battle(with_techniques(matchup.start, new))
    if rules.values != matchup.start.rules.values:
        battle.play(ruleset_edit(rules, matchup.start.rules))
    return replace(matchup, start=battle.state())


def _ruleset_label(rules: Ruleset, other: Ruleset) -> str:
    """Its differences from `other` if they are few, or else its name and their count."""
    changes = [
        f"{section_name(section)}, {key_label(section, key)}: {value_label(value)}"
        for section, table in rules.differences(other).items()
        for key, value in table.items()
    ]
    if 0 < len(changes) <= _MAX_CHANGES_LISTED:
        return "; ".join(changes)
    name = translate_name(rules.name)
    return _("{rules}, with {count:difference|differences}", rules=name, count=len(changes))
