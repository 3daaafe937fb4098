"""Sides and fighters as the menus show them: figures, numbers and how they play."""

from functools import partial

import pygame
from pygame import Surface

from game.battle.queries.sheet import Sheet
from game.battle.setup import Entrant, Setup
from game.model.gear import Armoury
from game.model.profile import Profile
from game.model.sections import FighterRules
from game.model.techniques import Technique
from game.play.skirmish.sheets import sheet_of
from game.text.names import side_name
from game.text.say import _, translate_name
from game.ui import art
from game.ui.art.cache import cached
from game.ui.board.drawing.appearance import look_of_profile
from game.ui.board.drawing.badges import health_pips
from game.ui.kit import Column, Picture, Row, Span, Text, TooltipContent, Widget, theme
from game.ui.panels.technique_text import technique_line

_SQUARE_IN_PICTURE = 0.68


def side_label(side: str, colour: int) -> Widget:
    emblem = Picture(lambda size: art.emblem(colour, min(size)), (20, 20))
    red, green, blue, _alpha = art.SIDE_TEXT_COLOURS[colour % len(art.SIDE_TEXT_COLOURS)]
    name = Text(side_name(side), style=theme.STRONG, color=(red, green, blue), lines=1)
    return Row(emblem, name, gap=6)


def figure(
    profile: Profile, armoury: Armoury, colour: int, size: float, tooltip: TooltipContent = None
) -> Widget:
    look = look_of_profile(profile, armoury, colour)
    return Picture(partial(_render_figure, look), (size, size), tooltip=tooltip)


def entrant_figure(
    entrant: Entrant, setup: Setup, colour: int, size: float, tooltip: TooltipContent = None
) -> Widget:
    """One who starts wounded has the board's health bar at its feet."""
    if not entrant.wounds:
        return figure(entrant.profile, setup.armoury, colour, size, tooltip)
    look = look_of_profile(entrant.profile, setup.armoury, colour)
    left = sheet_of(entrant.profile, setup, entrant.wounds).stance.wounds_to_out
    render = partial(_render_wounded, look, left, left + entrant.wounds)
    return Picture(render, (size, size), tooltip=tooltip)


def _render_wounded(look: art.Look, left: int, whole: int, size: tuple[int, int]) -> Surface:
    picture = _render_figure(look, size).copy()
    bar = health_pips(left, whole, (size[0] * 3 // 4, max(5, size[1] // 8)))
    picture.blit(bar, bar.get_rect(midbottom=picture.get_rect().midbottom))
    return picture


@cached(megabytes=16)
def _render_figure(look: art.Look, size: tuple[int, int]) -> Surface:
    """On its base, and as large as fits."""
    square = max(4, round(min(size) * _SQUARE_IN_PICTURE))
    whole = Surface((square * art.FIGURE_SPAN,) * 2, pygame.SRCALPHA)
    for part in (art.base(look.side, square), art.figure(look, square)):
        whole.blit(part, part.get_rect(center=whole.get_rect().center))
    drawn = whole.subsurface(whole.get_bounding_rect())
    if drawn.width > size[0] or drawn.height > size[1]:
        drawn = pygame.transform.smoothscale(drawn, drawn.get_rect().fit((0, 0), size).size)
    picture = Surface(size, pygame.SRCALPHA)
    picture.blit(drawn, drawn.get_rect(midbottom=picture.get_rect().midbottom))
    return picture


def stats(sheet: Sheet) -> Widget:
    values = {
        _("Attack"): sheet.withering_attack.total,
        _("Damage"): sheet.raw_damage.total,
        _("Move"): sheet.move.total,
        _("Defence"): sheet.defence.total,
        _("Health"): sheet.stance.wounds_to_out,
        _("Soak"): sheet.soak.total,
    }
    cells = [
        Text(f"{label} ", Span(str(value), theme.TEXT, bold=True), style=theme.CAPTION)
        for label, value in values.items()
    ]
    return Row(*(Column(*cells[first::3], gap=0) for first in range(3)), gap=theme.L)


def gear_line(profile: Profile, armoury: Armoury) -> Widget:
    held = filter(None, (profile.weapon, *profile.carries, profile.armour, profile.mount))
    names = dict.fromkeys(translate_name(armoury[each].name) for each in held)
    return Text(" · ".join(names), style=theme.CAPTION)


def own_techniques(profile: Profile, setup: Setup) -> list[Technique]:
    """With its signature, if the rules give it one."""
    known = setup.repertoire.known_to(profile.traits, setup.rules[FighterRules].signatures)
    return [each for each in known if not each.everyone]


def technique_lines(profile: Profile, setup: Setup) -> list[Widget]:
    return [technique_line(each, setup.repertoire) for each in own_techniques(profile, setup)]


def entrant_tooltip(entrant: Entrant, setup: Setup) -> Widget:
    return tooltip_for(entrant.profile, setup, entrant.name, entrant.wounds)


def tooltip_for(profile: Profile, setup: Setup, name: str = "", wounds: int = 0) -> Widget:
    heading = ", ".join(
        dict.fromkeys(translate_name(each) for each in (name, profile.name) if each)
    )
    hurt = _("Starts with {n:wound|wounds}", n=wounds)
    return Column(
        Text(heading, style=theme.STRONG),
        Text(hurt, style=theme.SMALL, color=theme.BAD) if wounds else None,
        Text(translate_name(profile.about), style=theme.SMALL) if profile.about else None,
        gear_line(profile, setup.armoury),
        stats(sheet_of(profile, setup, wounds)),
        *technique_lines(profile, setup),
        gap=theme.S,
    )
