"""A status in words: its name, what it does, and when it ends."""

from game.battle.state.snapshot import BattleState
from game.text import names
from game.text.say import capitalised
from game.ui.kit import Span, theme


def status_spans(state: BattleState, kind: str, icon: str, name: str, ends: str) -> list[Span]:
    return [
        Span(name, theme.WARNING, icon=icon),
        Span(f": {names.status_effect(kind, state)} ", theme.TEXT),
        Span(f"{capitalised(ends)}.", theme.MUTED),
    ]
