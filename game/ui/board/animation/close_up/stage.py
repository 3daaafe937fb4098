"""Draws one frame of a close-up, in a band across the board."""

import math
from typing import Literal

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.rules.dice import Roll
from game.text.names import roll_name
from game.text.say import _, abridged, capitalised, number
from game.ui import art
from game.ui.board.animation.close_up.moment import Moment, Portrayal
from game.ui.board.animation.close_up.scenery import backdrop, headline
from game.ui.board.drawing.badges import health_pips, initiative_badge
from game.ui.board.drawing.dice import tumbling
from game.ui.board.drawing.painter import BoardPainter, opaque_bounds
from game.ui.board.drawing.shapes import faded, outlined_text
from game.ui.kit import theme
from game.ui.kit.graphics.theme import Color

Phase = Literal["open", "roll", "lock", "strike", "impact", "close"]
_PHASES: tuple[Phase, ...] = ("open", "roll", "lock", "strike", "impact", "close")

# The stage is laid out in units from the middle of the band.
_WIDTH, _HEIGHT, _VIEW_HEIGHT = 860, 400, 470
_APART, _FEET, _CHEST, _FIGURE = 185, 118, 40, 175
_DICE_TOP, _DIE, _DICE_ACROSS = -142, 30, 10
_THROWN_BACK = _APART + 60
_RAISED, _SWUNG = -45, 70


def _eased(share: float) -> float:
    return 1 - (1 - min(1, max(0, share))) ** 3


class Stage:
    """Made for one frame, which is `progress` of the way through `phase`."""

    def __init__(self, painter: BoardPainter, moment: Moment, phase: Phase, progress: float):
        self._surface, self._view, self._moment = painter.surface, painter.camera.rect, moment
        self._skippable = painter.live
        self._unit = min(self._view.w / _WIDTH, self._view.h / _VIEW_HEIGHT)
        self._time = _PHASES.index(phase) + progress
        shake = 12 * (1 - _eased(self._done("impact") * 2)) * self._has_landed
        self._middle = self._view.center + Vector2(shake * self._unit, 0).rotate(self._time * 4000)

    def draw(self) -> None:
        surface, cast, clip = self._surface, self._moment.cast, self._surface.get_clip()
        opened = _eased(self._done("open")) * (1 - self._done("close"))
        whole = Rect(0, 0, self._view.w, self._px(_HEIGHT)).move_to(center=self._view.center)
        band = whole.inflate(0, -round(whole.h * (1 - opened)))
        self._draw_surround(band, opened)
        surface.set_clip(band.clip(clip))
        surface.blit(backdrop(whole.size, cast[0].colour, cast[-1].colour), whole)
        placed = list(zip(cast, (-1, 1) if len(cast) > 1 else (0,), strict=True))
        for each, way in sorted(placed, key=lambda pair: pair[0].id == self._moment.striker):
            self._draw_fighter(each, way)
        for each, way in placed:
            self._draw_blow(each, way)
        for each, way in placed:
            self._draw_plate(each, way)
            self._draw_dice(each, way)
        self._draw_title()
        surface.set_clip(clip)

    def _done(self, phase: Phase) -> float:
        """How much of a phase has passed. One that the moment lacks passes at a stroke."""
        return min(1, max(0, self._time - _PHASES.index(phase)))

    @property
    def _has_landed(self) -> bool:
        return self._time >= _PHASES.index("impact")

    def _px(self, units: float) -> int:
        return max(1, round(units * self._unit))

    def _put(self, image: Surface, x: float, y: float, opacity: float = 1) -> None:
        ink, centre = opaque_bounds(image), self._middle + Vector2(x, y) * self._unit
        corner = ink.move(image.get_rect(center=centre).topleft)
        self._surface.blit(faded(image.subsurface(ink), opacity), corner)

    def _write(self, text: str, color: Color, units: float, x: float, y: float) -> None:
        self._put(outlined_text(text, color, self._px(units)), x, y)

    def _draw_surround(self, band: Rect, opened: float) -> None:
        view, clip, shade = self._view, self._surface.get_clip(), [round(255 - 165 * opened)] * 3
        for top, bottom in ((view.top, band.top), (band.bottom, view.bottom)):
            area = Rect(view.x, top, view.w, bottom - top).clip(clip)
            self._surface.fill(shade, area, special_flags=pygame.BLEND_RGB_MULT)
        self._surface.fill(theme.GOLD, band.inflate(0, 2 * self._px(2)).clip(clip))
        if opened == 1 and self._skippable:
            hint = outlined_text(_("Click to skip"), theme.MUTED, max(11, self._px(13)))
            corner = band.right - self._px(12), band.bottom + self._px(6)
            self._surface.blit(hint, hint.get_rect(topright=corner))

    def _shoots(self, fighter: Portrayal) -> bool:
        moment = self._moment
        return fighter.id == moment.attacker and bool(moment.shot or moment.thrown)

    def _acting(self, fighter: Portrayal) -> tuple[float, float, int]:
        """How far it has come towards the other, how far it leans back, and its weapon's swing."""
        moment, strike, impact = self._moment, self._done("strike"), self._done("impact")
        advance, lean, swing = -260 * (1 - _eased(self._done("open"))), 0.0, 0
        closes = not self._shoots(fighter)
        if moment.clash and closes:
            advance += 112 * _eased(self._done("lock") * 5) - 60 * _eased(strike * 2)
            swing = 25 if self._done("lock") else _RAISED
        if fighter.id == moment.striker and closes:
            lunge, reach = max(0, strike - 0.6) / 0.4, 135 if moment.clash else 250
            advance += (reach + 30) * lunge - 30 * _eased(strike / 0.6)
            advance -= 110 * _eased((impact - 0.25) / 0.5)
            lean = 8 * strike - 20 * lunge + 12 * _eased((impact - 0.25) / 0.5)
            swing = _SWUNG if lunge > 0.5 else _RAISED if strike else swing
        if fighter.id == moment.victim and self._has_landed:
            # The first instant is held still, so that the blow is seen to land.
            thrown_back = _eased((impact - 0.08) / 0.4)
            advance -= (_THROWN_BACK - _APART) * thrown_back * (len(moment.cast) - 1)
            lean = 78 * thrown_back if moment.ending == "out" else 18 * (1 - thrown_back)
            swing = 0
        return advance, lean, swing

    def _draw_fighter(self, fighter: Portrayal, way: int) -> None:
        advance, lean, swing = self._acting(fighter)
        hit, impact = fighter.id == self._moment.victim and self._has_landed, self._done("impact")
        crashed = fighter.initiative[self._has_landed] <= 0 < fighter.health[self._has_landed]
        look = replace(fighter.look, swing=swing, crashed=crashed)
        size, x = self._px(_FIGURE), way * (_APART - advance)
        self._put(art.base(look.side, size), x, _FEET - art.FEET * _FIGURE / 100)
        image = art.figure(look, size)
        ink, feet = opaque_bounds(image), (size, size + art.FEET * size / 100)
        image = image.subsurface(ink).copy()
        if hit and impact < 0.25:
            image.fill([round(255 * (1 - 4 * impact))] * 3, special_flags=pygame.BLEND_RGB_ADD)
        elif hit and self._moment.ending == "out" and impact > 0.5:
            image = pygame.transform.grayscale(image)
        degrees = lean if way <= 0 else -lean
        offset = (Vector2(ink.center) - feet).rotate(-degrees)
        if abs(degrees) > 0.5:
            image = pygame.transform.rotozoom(image, degrees, 1)
        toppled = max(0, lean)  # which slides the feet from under it, so that it lies on its base
        centre = (
            self._middle + Vector2(x - way * toppled, _FEET - toppled / 3) * self._unit + offset
        )
        self._surface.blit(image, image.get_rect(center=centre))

    def _draw_blow(self, fighter: Portrayal, way: int) -> None:
        moment, lock, impact = self._moment, self._done("lock"), self._done("impact")
        degrees = 180 * (way > 0)
        if moment.clash and way < 0 and 0.15 < lock < 1:
            self._put(art.effect("burst", self._px(170)), 0, _CHEST - 45, 2.2 * (1 - lock))
        if fighter.id == moment.striker and self._shoots(fighter) and 0 < self._done("strike") < 1:
            flying = (
                art.effect(moment.shot, self._px(130), degrees)
                if moment.shot
                else art.item(moment.thrown or "", self._px(110))
            )
            self._put(flying, way * (_APART - 50) * (1 - 2.3 * self._done("strike") ** 2), _CHEST)
        if fighter.id != moment.victim or not self._has_landed:
            return
        x = way * (_APART - 52 * moment.clash)
        if impact < 0.35:
            self._put(art.effect("burst", self._px(240)), x - way * 40, _CHEST, 1 - impact / 0.35)
            self._put(art.effect("slash", self._px(260), 180 - degrees), x, _CHEST, 1 - impact * 4)
        lost = fighter.initiative[0] - fighter.initiative[1]
        wounds = fighter.wounds
        for mote in range(0 if wounds or not way else min(lost, 12)):
            if 0 < (share := (impact - 0.1 - mote * 0.025) / 0.4) < 1:
                y = _CHEST + 100 * share**2 - (90 + mote % 3 * 40) * math.sin(share * math.pi)
                self._put(art.effect("mote", self._px(54)), x - way * 430 * share, y)
        if wounds or lost > 0:
            words = _("{count:wound|wounds}", count=wounds) if wounds else number(-lost)
            color, y = theme.BAD if wounds else theme.GOLD, -30 - 45 * _eased(impact * 2)
            # The dice of a clash leave no room over the victim's head.
            beside = 335 if moment.clash else _THROWN_BACK
            self._write(words, color, 32 if wounds else 52, way * beside or 170, y)

    def _draw_plate(self, fighter: Portrayal, way: int) -> None:
        counted = _eased((self._done("impact") - 0.1) / 0.6)
        score, left = (
            round(a + (b - a) * counted) for a, b in (fighter.initiative, fighter.health)
        )
        x, name = way * (_APART + 20), fighter.name
        self._write(abridged(name, lambda cut: len(cut) <= 22), fighter.colour, 20, x, 159)
        self._put(health_pips(left, fighter.whole_health, (self._px(190), self._px(14))), x, 182)
        self._put(initiative_badge(score, self._px(40)), x + (way or 1) * 145, 171)

    def _draw_dice(self, fighter: Portrayal, way: int) -> None:
        """The clash's pools, with their totals face to face; or else the damage."""
        if roll := fighter.clash_roll:
            settled = min(1, self._done("roll") * 1.15)
            lost = self._done("lock") > 0 and fighter.id != self._moment.striker
            total = self._draw_pool(roll, way, settled, 0.45 if lost else 1)
            won = self._done("lock") > 0 and not lost
            color = theme.GOLD if won else theme.MUTED if lost else theme.TEXT
            self._write(str(total), color, 62 if won else 46, way * 46, _DICE_TOP + 18)
        elif roll := fighter.damage_roll:
            self._draw_pool(roll, way, self._done("strike"), 1)

    def _draw_pool(self, roll: Roll, way: int, settled: float, opacity: float) -> int:
        """It returns the successes so far."""
        images, total = tumbling(roll, self._moment.dice, self._px(_DIE), settled)
        across = _DICE_ACROSS if len(images) <= _DICE_ACROSS else math.ceil(len(images) / 2)
        step = (_DIE + 1) * min(1, _DICE_ACROSS / across)
        for index, image in enumerate(images):
            row, column = divmod(index, across)
            self._put(image, way * (112 + column * step), _DICE_TOP + row * 39, opacity)
        name = roll_name(roll.pool.name)
        words = _("{roll}: {count:die|dice}", roll=name, count=roll.pool.dice.total)
        middle = 112 + max(4, min(across, len(images)) - 1) * step / 2
        self._write(capitalised(words), theme.TEXT, 15, way * middle, _DICE_TOP - 36)
        return total

    def _draw_title(self) -> None:
        moment, stamped = self._moment, _eased(self._done("impact") * 5)
        if not self._has_landed or not (moment.ending or moment.striker is None):
            if moment.clash:
                self._put(headline(_("Clash"), theme.FOCUS, self._px(32)), 0, _DICE_TOP - 34)
            return
        words, color = {
            "crash": (_("Crash!"), theme.GOLD),
            "out": (_("Out!"), theme.BAD),
            None: (_("Tie"), theme.TEXT),
        }[moment.ending]
        image = headline(words, color, self._px(44 if moment.clash else 76))
        if stamped < 1:
            image = pygame.transform.smoothscale_by(image, 2 - stamped)
        if moment.clash:
            self._put(image, 0, _DICE_TOP - 33, stamped)
        else:
            way = (moment.cast[-1].id == moment.victim) - (moment.cast[0].id == moment.victim)
            self._put(image, way * _THROWN_BACK, _DICE_TOP, stamped)
