"""A technique's name with its icon."""

from game.model.techniques import Technique
from game.text.say import translate_name
from game.ui.board.drawing.appearance import technique_icon
from game.ui.kit import Icon, Row, Text, Widget, theme


def technique_title(technique: Technique) -> Widget:
    name = Text(translate_name(technique.name), style=theme.STRONG, lines=2, grow=1)
    return Row(Icon(technique_icon(technique), 20, theme.GOLD), name, gap=6, grow=1)
