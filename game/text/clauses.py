"""A rule as the trace gives it: clause by clause, where its clauses have different origins."""

from game.battle.actions.feint import FeintRules
from game.battle.actions.hold import HoldRules
from game.battle.state.snapshot import BattleState
from game.model.ruleset import Ruleset
from game.text import names
from game.text.citations import (
    CLAUSES,
    Citation,
    action_citation,
    cite,
    keys_in,
    reaction_citation,
    status_citation,
)
from game.text.log import Reason
from game.text.techniques import technique_sentences


def action_reasons(action: str, state: BattleState) -> list[Reason]:
    if technique := state.repertoire.techniques.get(action):
        rule = cite("13.4 R" if technique.is_passive else "13.1 R")
        return [Reason(technique_sentences(technique, state.repertoire), rule)]
    clauses = _clauses(f"action.{action}", state.rules)
    return clauses or [stated(f"action.{action}.rule", action_citation(action), state.rules)]


def reaction_reasons(answer: str, rules: Ruleset) -> list[Reason]:
    clauses = _clauses(f"reaction.{answer}", rules)
    return clauses or [stated(f"reaction.{answer}.rule", reaction_citation(answer), rules)]


def status_reasons(kind: str, state: BattleState) -> list[Reason]:
    if kind in state.repertoire.statuses:
        return [Reason(names.status_effect(kind, state), cite("13.3 R"))]
    clauses = _clauses(f"status.{kind}", state.rules)
    return clauses or [stated(f"status.{kind}.effect", status_citation(kind), state.rules)]


def stated(code: str, citation: Citation | None, rules: Ruleset) -> Reason:
    """A sentence with the ruleset's values in it."""
    return Reason(names.under(rules, code), citation and citation.set_by(*keys_in(code)))


def _clauses(topic: str, rules: Ruleset) -> list[Reason]:
    """But for the rulings that a switch has taken back."""
    switched = {
        "action.feint.once": rules[FeintRules].helps == "everyone",
        "status.predictable.row": rules[FeintRules].repeats == "anyone",
        "action.hold.holder": rules[HoldRules].holder_moves,
        "status.holding.still": rules[HoldRules].holder_moves,
    }
    cited = (each for each in CLAUSES.get(topic, {}).items() if not switched.get(each[0]))
    return [stated(f"clause.{name}", cite(rule), rules) for name, rule in cited]
