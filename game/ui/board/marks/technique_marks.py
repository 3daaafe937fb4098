"""Marks for techniques: how far one reaches, what it covers, what it does, and auras."""

from collections.abc import Iterator, Mapping

from game.battle.battle import Battle
from game.battle.ecs import events as e
from game.battle.ecs.passives import holds
from game.battle.queries import areas
from game.battle.state.snapshot import BattleState, FighterState
from game.board.lines import neighbours
from game.board.sight import distance
from game.model.grid import Square
from game.model.sections import FighterRules
from game.model.techniques import Technique
from game.rules.initiative import Shift
from game.text import names
from game.text.say import _, number, translate_name
from game.ui.board.drawing.appearance import status_icon, technique_colour, technique_icon
from game.ui.board.marks.marks import Arc, Area, Mark, Pin, Reach, Reticle, Tag
from game.ui.kit import theme


def techniques_of(state: BattleState, fighter: FighterState) -> tuple[Technique, ...]:
    return state.repertoire.known_to(fighter.traits, state.rules[FighterRules].signatures)


def range_marks(battle: Battle, user: str, technique: Technique) -> Iterator[Mark]:
    """The squares that it reaches from where its user stands, whoever is on them."""
    if technique.target == "self" or (technique.range is None and technique.target != "square"):
        return
    with battle.opened() as world:
        actor = world[user]
        near = {*areas.squares_within(world, actor.at, technique.range or 0), *neighbours(actor.at)}
        reached = frozenset(
            square for square in near if not areas.check_square(world, actor, square, technique)
        )
        taken = frozenset(world.taken())
    legend = _("{technique:name} reaches this far without a dash", technique=technique.name)
    yield Reach(reached, theme.TECHNIQUE, 0.6, holes=taken & near, legend=legend)


def empty_area_marks(
    battle: Battle, user: str, technique: Technique, aim: Square | None
) -> Iterator[Mark]:
    """What an area would cover, though it is refused."""
    with battle.opened() as world:
        actor = world[user]
        centre = areas.aimed_position(actor, aim, technique) if aim else actor.position
        squares = areas.area_squares(world, centre, technique)
    yield Area(frozenset(squares), theme.MUTED, 0.2)


def effect_marks(
    event: e.Event, state: BattleState, squares: Mapping[str, Square]
) -> Iterator[Mark]:
    """Of the events that only techniques and the switches bring about."""
    match event:
        case e.AreaCovered():
            colour = technique_colour(state.repertoire.techniques[event.technique])
            yield Area(frozenset(event.squares), colour, 0.3)
            yield from _friendly_fire(event, state, squares)
            if squares[event.by] != event.centre:
                yield Arc(squares[event.by], event.centre)
        case e.TerrainChanged():
            yield Area(frozenset(event.squares), theme.WARNING, 0.12, "stripes", outlined=False)
            taken = {each.position.square for each in state.fighters if each.position}
            clear = max(event.squares, key=lambda at: (at not in taken, at[1], at[0]))
            yield Tag(clear, names.terrain_name(event.terrain), theme.WARNING, "terrain")
        case e.Healed():
            words = _("heals {count:wound|wounds}", count=event.wounds)
            yield Tag(squares[event.fighter], words, theme.GOOD, "heart-plus")
        case e.Wounded(cause="technique" | "impact"):
            words = _("{count:wound|wounds}", count=event.wounds)
            yield Tag(squares[event.fighter], words, theme.BAD, "water")
        case e.InitiativeShifted(shift=Shift(reason="technique" | "collision" | "disengage")):
            yield shift_tag(squares[event.shift.fighter], event.shift.amount, event.shift.reason)
        case e.PassiveFired():
            passive = state.repertoire.techniques[event.technique]
            name, icon = translate_name(passive.name), technique_icon(passive)
            yield Tag(squares[event.fighter], name, theme.TECHNIQUE, icon)


def shift_tag(square: Square, amount: int, reason: str) -> Tag:
    words = {
        "collision": _("collides: {amount} Initiative", amount=number(amount, "+")),
        "disengage": _("Leaving the melee: {amount} Initiative", amount=number(amount, "+")),
    }
    plain = _("{amount} Initiative", amount=number(amount, "+"))
    return Tag(square, words.get(reason, plain), theme.INITIATIVE, "flash")


def status_tag(event: e.StatusGained | e.StatusLost, state: BattleState, square: Square) -> Tag:
    name, icon = names.status_name(event.status.kind, state), status_icon(event.status.kind, state)
    if isinstance(event, e.StatusLost):
        return Tag(square, _("no longer {status}", status=name), theme.GOOD, icon)
    return Tag(square, name, theme.WARNING, icon)


def _friendly_fire(
    event: e.AreaCovered, state: BattleState, squares: Mapping[str, Square]
) -> Iterator[Mark]:
    spares_nobody = state.repertoire.techniques[event.technique].affects == "all"
    for each in event.affected:
        allied = state[each].identity.team == state[event.by].identity.team
        yield Reticle(squares[each], theme.GOOD if allied else theme.BAD)
        if allied and spares_nobody:
            yield Tag(squares[each], _("your ally"), theme.WARNING, "alert")


def aura_marks(state: BattleState, square: Square) -> Iterator[Mark]:
    """Those of whoever stands there, while they hold, with a pin on each ally inside."""
    bearer = next((f for f in state.fighters if f.position and f.position.square == square), None)
    auras = [t for t in techniques_of(state, bearer) if t.aura is not None] if bearer else []
    if not (bearer and auras):
        return
    marks: list[Mark] = []
    with Battle(state).opened() as world:
        source = world[bearer.id]
        allies = [f for f in world.standing() if f.team == source.team and f is not source]
        for aura in auras:
            if aura.when == "flanking" or holds(world, aura.when, source, None):
                metres = aura.aura or 0
                marks.append(
                    Area(frozenset(areas.squares_within(world, square, metres)), theme.GOOD, 0.22)
                )
                inside = (
                    f
                    for f in allies
                    if distance(source.position, f.position, world.rules) <= metres
                )
                marks += (Pin(each.at, technique_icon(aura), theme.GOOD) for each in inside)
    yield from marks
