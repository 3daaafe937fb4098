""" "Is it too strong?": a position played without a technique and with it, and the answer."""

from collections.abc import Iterator
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from game.ai.players import DEFAULT_PLAYER
from game.battle.state.snapshot import BattleState
from game.model.techniques import Technique
from game.play.lab.experiment import Experiment
from game.play.lab.teaching import holders
from game.play.sim.batch import Batch
from game.play.sim.playout import Matchup, without_techniques
from game.play.sim.tally import SELDOM_PER_BATTLE, Comparison
from game.text.names import team_name
from game.text.say import _, translate_name

TOO_STRONG = 0.15
"""The share of battles that one technique has to turn, to be called so."""

Verdict = Literal["unused", "lopsided", "too_strong", "unsure", "helps", "no_difference", "harms"]


def verdict_of(comparison: Comparison, uses: float | None) -> Verdict:
    """A is without the technique. `uses` is how often a battle it was chosen; None if passive."""
    low, high = comparison.interval
    if uses is not None and uses < SELDOM_PER_BATTLE:
        return "unused"
    if low >= TOO_STRONG:
        return "too_strong"
    if comparison.beyond_noise and comparison.difference < 0:
        return "harms"
    if comparison.a.interval[0] > 1 - TOO_STRONG or comparison.b.interval[1] < TOO_STRONG:
        return "lopsided"
    if high >= TOO_STRONG:
        return "unsure"
    return "helps" if comparison.beyond_noise else "no_difference"


class StrengthTest(Struct, frozen=True):
    """In A nobody has the technique. In B only its holders on one team do."""

    experiment: Experiment
    technique: Technique
    position: BattleState

    @classmethod
    def of(cls, state: BattleState, technique: str, player: str = DEFAULT_PLAYER) -> Self:
        """The team is that of the fighter whose turn it is, if it has it. Somebody must."""
        having, lost = holders(state, technique), frozenset([technique])
        judged = state[state.order.active if state.order.active in having else having[0]].identity
        matchup = Matchup(
            start=state, players=dict.fromkeys(state.sides, player), seed=state.seed.value
        )
        others = [side for side, team in matchup.teams.items() if team != judged.team]
        a, b = (
            replace(matchup, start=without_techniques(state, dict.fromkeys(sides, lost)))
            for sides in (state.sides, others)
        )
        experiment = Experiment((a, b), (_("Without it"), _("With it")), judged.side, (technique,))
        return cls(experiment, state.repertoire.techniques[technique], state)

    @property
    def team(self) -> str:
        return self.experiment.matchups[0].teams[self.experiment.side]

    def uses(self, batch: Batch) -> float | None:
        """How many times it was chosen in a battle, on average. Nobody chooses a passive."""
        tally, sides = batch.tallies[1], self.position.sides
        chosen = sum(tally.uses(side, self.technique.id) for side in sides)
        return None if self.technique.is_passive else chosen

    def verdict(self, batch: Batch) -> Verdict | None:
        comparison = self.experiment.comparison(batch)
        return verdict_of(comparison, self.uses(batch)) if comparison else None

    def evidence(self, batch: Batch) -> Iterator[str]:
        """The figures behind the verdict, as sentences."""
        comparison, uses = self.experiment.comparison(batch), self.uses(batch)
        if comparison is None:
            return
        yield _(
            "{team} wins {b:%} of the battles with {technique}, and {a:%} without.",
            team=team_name(self.team, self.position),
            technique=translate_name(self.technique.name),
            a=comparison.a.share,
            b=comparison.b.share,
        )
        low, high = (round(100 * end) for end in comparison.interval)
        yield _(
            "Allowing for luck, it is worth from {low:+} to {high:+} wins in 100 (95% interval).",
            low=low,
            high=high,
        )
        if uses is not None:
            yield _("The computer used it {uses:.2f} times a battle.", uses=uses)

    def method(self, batch: Batch) -> str:
        return _(
            "{battles:battle|battles} from this position in which nobody has it, and as many on the"
            " same seeds in which only {team} does. Too strong means {wins} more wins in 100 at"
            " least. Other fighters or another map may give another answer.",
            battles=batch.played,
            team=team_name(self.team, self.position),
            wins=round(100 * TOO_STRONG),
        )


def verdict_words(verdict: Verdict) -> tuple[str, str]:
    """The answer, and what follows from it."""
    words: dict[Verdict, tuple[str, str]] = {
        "unused": (
            _("No answer: the computer hardly used it."),
            _("It may be weak, have no use here, or have one that the computer misses."),
        ),
        "lopsided": (
            _("No answer: this fight is too one-sided."),
            _("The same side nearly always wins, with it or without. Try a more even position."),
        ),
        "too_strong": (
            _("Yes, in this position."),
            _("Try a cost, a cooldown or fewer dice, and ask again."),
        ),
        "unsure": (
            _("Perhaps: it is too close to call."),
            _("More battles would narrow it down."),
        ),
        "helps": (_("No. It helps, but does not decide the fight."), ""),
        "no_difference": (_("No. It makes no clear difference."), ""),
        "harms": (
            _("No. Its side does worse with it."),
            _("It costs more than it gives, or the computer uses it badly."),
        ),
    }
    return words[verdict]
