"""A character's specialties and counters, in words."""

from collections.abc import Iterable

from game.battle.state.snapshot import BattleState
from game.model.traits import ALWAYS, MOUNTED, UNARMOURED, Ability, CustomCounter, Specialty
from game.text import names
from game.text.say import _, number, sanitised


def condition_names() -> dict[str, str]:
    return {ALWAYS: _("Always"), UNARMOURED: _("Unarmoured"), MOUNTED: _("Mounted")}


def specialty_text(state: BattleState, ability: Ability, specialty: Specialty) -> str:
    """As in "Melee (sword)"."""
    if not isinstance(specialty, str):
        words = sanitised(specialty.when).strip() or "…"
    elif specialty in state.armoury:
        words = names.item_name(state, specialty)
    else:
        words = condition_names().get(specialty, specialty).lower()
    return f"{names.trait_name(ability)} ({words})"


def track_text(track: Iterable[int]) -> str:
    """A health track as on a character sheet: "−0 −1 −1 −2"."""
    return " ".join(f"−{box}" for box in track)


def counter_name(counter: CustomCounter) -> str:
    return sanitised(counter.name).strip() or _("Counter")


def counter_text(counter: CustomCounter) -> str:
    """As in "Motes 10/13"."""
    most = "" if counter.most is None else f"/{number(counter.most)}"
    return f"{counter_name(counter)}\N{NO-BREAK SPACE}{number(counter.value)}{most}"
