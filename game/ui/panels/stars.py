"""A skirmish's stars: one for each of the computer's levels, lit if it has been beaten."""

from game.ai.players import LEVELS
from game.ui.kit import Icon, Row, Widget, theme


def star_row(earned: int, units: float, id: str | None = None) -> Widget:
    lit = (Icon("star", units, theme.GOLD) for _star in range(earned))
    unlit = (Icon("star-outline", units, theme.DISABLED) for _star in LEVELS[earned:])
    return Row(*lit, *unlit, gap=0, id=id)
