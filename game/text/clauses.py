"""A rule as the trace gives it: clause by clause, where its clauses have different origins."""

from game.model.ruleset import Ruleset
from game.text import names
from game.text.citations import CLAUSES, action_citation, cite, reaction_citation, status_citation
from game.text.log import Reason


def action_reasons(action: str, rules: Ruleset) -> list[Reason]:
    clauses = _clauses(f"action.{action}", rules)
    return clauses or [Reason(names.action_rule(action, rules), action_citation(action))]


def reaction_reasons(answer: str, rules: Ruleset) -> list[Reason]:
    clauses = _clauses(f"reaction.{answer}", rules)
    return clauses or [Reason(names.reaction_rule(answer, rules), reaction_citation(answer))]


def status_reasons(kind: str, rules: Ruleset) -> list[Reason]:
    clauses = _clauses(f"status.{kind}", rules)
    return clauses or [Reason(names.status_effect(kind, rules), status_citation(kind))]


def _clauses(topic: str, rules: Ruleset) -> list[Reason]:
    cited = CLAUSES.get(topic, {}).items()
    return [Reason(names.under(rules, f"clause.{name}"), cite(rule)) for name, rule in cited]
