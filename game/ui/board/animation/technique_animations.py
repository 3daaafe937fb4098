"""How techniques look and sound, by what they do."""

import math

from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState
from game.board.lines import steps_between
from game.model.techniques import Technique
from game.model.terrain import TERRAIN_KINDS
from game.text.say import _, translate_name
from game.ui.board.animation.animation import Animation, FloatingText
from game.ui.board.animation.effects import missile, ripple, sparkles, tether, wave
from game.ui.board.drawing.appearance import technique_colour, technique_icon
from game.ui.board.drawing.pose import Pose, chest
from game.ui.board.drawing.tween import arc_rise, between
from game.ui.kit import theme


def announced(fighter: str, technique: Technique, before: BattleState) -> list[Animation]:
    """Its name over whoever uses it, or whose passive has fired."""
    if not before[fighter].position:
        return []
    spot, name = chest(before[fighter]), translate_name(technique.name)
    text = FloatingText(fighter, name, theme.TECHNIQUE, technique_icon(technique))

    def gather(progress: float) -> dict[str, Pose]:
        return {fighter: Pose(flash=0.6 * math.sin(progress * math.pi))}

    sound, ring = "clash" if technique.is_passive else "magic", ripple(spot, theme.TECHNIQUE, 0.9)
    return [Animation(220, sound, gather, lingering=ring, texts=(text,), focus=(spot,))]


def area_covered(event: e.AreaCovered, before: BattleState) -> list[Animation]:
    technique, start = before.repertoire.techniques[event.technique], chest(before[event.by])
    burst = Animation(
        240,
        "shove" if technique.is_attack else "wings",
        lingering=wave(event.centre, event.squares, technique_colour(technique)),
        focus=(event.centre,),
        shake=0.08 * technique.is_attack,
    )
    if math.dist(start, event.centre) < 1:
        return [burst]
    cast = missile("bolt", start, event.centre)
    return [Animation(200, "shoot", effect=cast, focus=(start, event.centre)), burst]


def affected(event: e.Affected, before: BattleState) -> list[Animation]:
    """What reaches a single target from afar. An attack has its blow, and an area its burst."""
    technique = before.repertoire.techniques[event.technique]
    here, there = before[event.by].position, before[event.fighter].position
    if technique.is_attack or technique.area is not None or not (here and there):
        return []
    if steps_between(here.square, there.square) <= 1:
        return []
    line = tether(here.square, there.square, technique_colour(technique))
    return [Animation(180, "throw", effect=line, focus=(here.square, there.square))]


def leapt(event: e.Moved) -> list[Animation]:
    start, end = event.start, event.path[-1]

    def poses(progress: float) -> dict[str, Pose]:
        rise = arc_rise(start, end) * 4 * progress * (1 - progress)
        tilt = math.copysign(18, start[0] - end[0]) * math.sin(progress * math.pi)
        return {event.fighter: Pose(between(start, end, progress), rise=rise, tilt=tilt)}

    landing = Animation(60, "step", lingering=ripple(end, theme.FOCUS, 0.6))
    return [Animation(340, "wings", poses, focus=(start, end)), landing]


def swapped(event: e.Moved, before: BattleState) -> list[Animation]:
    """The first of its two events moves both, so the second has nothing left to show."""
    start, end = event.start, event.path[-1]
    other = next(f.id for f in before.fighters if f.position and f.position.square == end)
    if other == event.fighter:
        return []

    def poses(progress: float) -> dict[str, Pose]:
        hop = 0.35 * math.sin(progress * math.pi)
        return {
            event.fighter: Pose(between(start, end, progress), rise=hop),
            other: Pose(between(end, start, progress), lean=(0, hop / 2)),
        }

    return [Animation(300, "swing", poses, focus=(start, end))]


def healed(event: e.Healed, before: BattleState) -> list[Animation]:
    words = _("heals {count:wound|wounds}", count=event.wounds)
    text = FloatingText(event.fighter, words, theme.GOOD, "heart-plus")
    glow = sparkles(chest(before[event.fighter]), theme.GOOD)
    return [Animation(160, "turn", lingering=glow, texts=(text,))]


def terrain_changed(event: e.TerrainChanged) -> list[Animation]:
    burns = TERRAIN_KINDS[event.terrain].burns
    flash = wave(event.squares[0], event.squares, theme.WARNING if burns else theme.MUTED)
    return [Animation(200, "burn" if burns else "break", lingering=flash)]


def crash_on_the_board(event: e.Crashed) -> Animation:
    text = FloatingText(event.fighter, _("Crash!"), theme.GOLD, "flash")
    return Animation(160, "crash", texts=(text,), shake=0.06)
