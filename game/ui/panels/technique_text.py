"""A technique in words: its rule, its limits, and how soon it is ready."""

from collections.abc import Iterable, Iterator

from game.battle.state.snapshot import BattleState, FighterState
from game.model.techniques import Repertoire, Technique
from game.text import names
from game.text.say import _, translate_name
from game.text.techniques import technique_rule
from game.ui.board.drawing.appearance import technique_icon
from game.ui.board.marks.technique_marks import techniques_of
from game.ui.kit import Span, Text, Widget, theme


def name_of(technique: Technique, bold: bool = True) -> Span:
    return Span(
        translate_name(technique.name), theme.TECHNIQUE, bold=bold, icon=technique_icon(technique)
    )


def uses_left(technique: Technique, fighter: FighterState) -> int | None:
    if technique.uses is None:
        return None
    return max(0, technique.uses - fighter.usage.of(technique.id).times)


def limit_spans(technique: Technique, fighter: FighterState) -> Iterator[Span]:
    """What using it would cost, besides the action."""
    if technique.cost:
        yield Span(_("costs {n} Initiative", n=technique.cost), icon="flash")
    if technique.cooldown:
        yield Span(_("rests for {n:turn|turns}", n=technique.cooldown), icon="timer-sand")
    if (left := uses_left(technique, fighter)) is not None:
        yield Span(_("uses left: {left} of {uses}", left=left, uses=technique.uses), icon="counter")


def technique_line(technique: Technique, known: Repertoire, status: str = "") -> Widget:
    spends = _("Passive") if technique.is_passive else names.cost_name(technique.action)
    return Text(
        name_of(technique),
        Span(f"  {spends}. ", theme.MUTED),
        technique_rule(technique, known),
        Span(f" {status}" if status else "", theme.WARNING),
        style=theme.SMALL,
    )


def technique_lines(state: BattleState, fighter: FighterState) -> Iterator[Widget]:
    """Its active techniques as they stand, and then its passive ones."""
    for each in sorted(techniques_of(state, fighter), key=lambda each: each.is_passive):
        yield technique_line(each, state.repertoire, _readiness(each, fighter))


def technique_names(techniques: Iterable[Technique]) -> Widget | None:
    parts = [part for each in techniques for part in (name_of(each, bold=False), "   ")]
    return Text(*parts[:-1], style=theme.SMALL) if parts else None


def _readiness(technique: Technique, fighter: FighterState) -> str:
    rest, left = fighter.usage.of(technique.id).rest, uses_left(technique, fighter)
    parts = [_("Ready in {n:turn|turns}.", n=rest)] if rest and left != 0 else []
    parts += [] if left is None else [_("Uses left: {left}.", left=left)]
    return " ".join(parts)
