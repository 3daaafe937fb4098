"""The techniques of a battle that is set up, or whose ruleset is changed, without a file."""

from collections.abc import Iterable, Sequence

from game.battle.battle import Battle
from game.battle.edits import Invent
from game.battle.setup import Setup
from game.battle.state.invariants import check_listed
from game.battle.state.snapshot import BattleState
from game.files.content.reader import all_content
from game.files.content.settling import carried, settle
from game.model.message import BadInput
from game.model.ruleset import Definition, Ruleset
from game.model.techniques import NO_TECHNIQUES, Repertoire
from game.model.traits import Traits


def known_repertoire(rules: Ruleset | None = None) -> Repertoire:
    """All that is shipped, that the user's files add, and that a ruleset defines."""
    return settle((*all_content().definitions, *(rules.definitions if rules else ())))


def repertoire_for(
    fighters: Iterable[Traits], rules: Ruleset, base: Repertoire = NO_TECHNIQUES
) -> Repertoire:
    """What these fighters need, besides what `base` already has. Raises `BadInput`."""
    fighters = tuple(fighters)
    repertoire = carried(known_repertoire(rules), fighters, rules.definitions) | base
    for traits in fighters:
        if refusal := check_listed(traits.techniques, repertoire):
            raise BadInput(refusal)
    return repertoire


def changes_under(ruleset: Ruleset, now: Repertoire, own: Sequence[Definition] = ()) -> Repertoire:
    """What a ruleset that is chosen later adds or changes. A scenario's `own` still win."""
    if not ruleset.definitions:
        return NO_TECHNIQUES
    definitions = (*ruleset.definitions, *own)
    known = settle(definitions, known_repertoire() | now)
    return carried(known, (), definitions).differences(now)


def repertoire_under(ruleset: Ruleset, setup: Setup) -> Repertoire:
    return setup.repertoire | changes_under(ruleset, setup.repertoire, setup.definitions)


def with_techniques(state: BattleState, new: Repertoire) -> BattleState:
    if new == NO_TECHNIQUES:
        return state
    battle, edit = Battle(state), Invent.of(new)
    if refusal := battle.check(edit):
        raise BadInput(refusal)
    battle.play(edit)
    return battle.state()
