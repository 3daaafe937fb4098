"""The chart, the cards and the table of a battle's summary."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from game.battle.state.snapshot import BattleState, FighterState
from game.model.sections import DiceRules
from game.play.analysis.luck import Luck
from game.play.analysis.summary import FighterTotals, Summary
from game.play.analysis.turning_point import TurningPoint
from game.rules.dice import FACES, worth
from game.text.names import fighter_name, side_name
from game.text.say import _, number
from game.ui import art
from game.ui.board import look_of, side_colour
from game.ui.kit import (
    BarChart,
    ChartBar,
    Column,
    Flow,
    Histogram,
    LineChart,
    Panel,
    Picture,
    Row,
    Series,
    Span,
    Table,
    TableColumn,
    Text,
    Widget,
    theme,
)
from game.ui.panels.fighter_widgets import name_span
from game.ui.panels.technique_text import name_of


def initiative_chart(
    summary: Summary, state: BattleState, by_fighter: bool, height: float
) -> Widget:
    series = [
        Series(side_name(side), line, side_colour(state, side))
        for side, line in summary.side_lines.items()
    ]
    if by_fighter:
        series = [
            Series(fighter_name(state, fighter.id), line, _shade_of(fighter, state))
            for fighter in state.fighters
            if (line := summary.fighter_lines.get(fighter.id))
        ]
    return LineChart(
        series,
        marks=[(summary.turning_time, _("Turning point"))] if summary.turning_time else [],
        x_label=lambda time: number(time, "g") if time == int(time) else "",
        min_height=height,
        grow=1,
    )


def _shade_of(fighter: FighterState, state: BattleState) -> theme.Color:
    same_side = [each for each in state.fighters if each.identity.side == fighter.identity.side]
    paleness = 0.75 * same_side.index(fighter) / len(same_side)
    return theme.mix(side_colour(state, fighter.identity.side), theme.FOCUS, paleness)


def turning_point_sentence(point: TurningPoint, state: BattleState) -> str:
    facts = {
        "fighter": fighter_name(state, point.fighter),
        "by": fighter_name(state, point.by or ""),
        "n": point.amount,
    }
    match point.kind, bool(point.by):
        case "out", True:
            sentence = _("{by} puts {fighter} out", **facts)
        case "fatal_fall", True:
            sentence = _("{by} hurls {fighter} off a cliff, and out of the battle", **facts)
        case "fall", True:
            sentence = _("{by} hurls {fighter} off a cliff: {n:wound|wounds}", **facts)
        case "fall", False:
            sentence = _("{fighter} falls off a cliff: {n:wound|wounds}", **facts)
        case "out" | "fatal_fall", False:
            sentence = _("{fighter} falls", **facts)
        case "crash", True:
            sentence = _("{by} sends {fighter} into Crash", **facts)
        case "crash", False:
            sentence = _("{fighter} overreaches, and goes into Crash", **facts)
        case "wounds", True:
            sentence = _("{by} deals {fighter} {n:wound|wounds}", **facts)
        case "wounds", False:
            sentence = _("{fighter} takes {n:wound|wounds}", **facts)
        case "withered", _any:
            sentence = _("{by} takes {n} Initiative from {fighter}", **facts)
        case _:
            sentence = _("{fighter} misses, and loses {n} Initiative", **facts)
    return _("Round {round}: {what}.", round=point.round, what=sentence)


def luck_rating(luck: Luck) -> Widget:
    label, icon, colour = {
        -2: (_("Very unlucky"), "chevron_double_down", theme.BAD),
        -1: (_("Unlucky"), "chevron_down", theme.BAD),
        0: (_("Ordinary luck"), "equal", theme.TEXT),
        1: (_("Lucky"), "chevron_up", theme.GOOD),
        2: (_("Very lucky"), "chevron_double_up", theme.GOOD),
    }[luck.grade]
    why = _(
        "{dice:die|dice} rolled. About two battles in three end within {spread:.1f} successes of"
        " the average: past that is luck, and past twice that, great luck.",
        dice=luck.dice,
        spread=luck.spread,
    )
    if luck.forced:
        why += " " + _("Forced rolls are left out: {n}.", n=luck.forced)
    why += " " + _(
        "This counts successes. The review weighs each roll by what it did to the chance of"
        " winning, so the two can disagree."
    )
    verdict = Span(label, colour, bold=True, tooltip=why)
    return Text(Span(icon=icon, color=colour), " ", verdict, style=theme.SMALL)


def luck_bars(luck: Luck, top: float, colour: theme.Color) -> Widget:
    bars = [
        ChartBar(_("Successes"), luck.rolled, number(luck.rolled), colour),
        ChartBar(_("Expected"), luck.expected, number(luck.expected, ".1f"), theme.DISABLED),
    ]
    hits = _(
        "Attack rolls that hit: {hits} of {attacks}, {expected:.1f} expected",
        hits=luck.hits,
        attacks=luck.attacks,
        expected=luck.expected_hits,
    )
    return Column(
        BarChart(bars, top), Text(hits, style=theme.CAPTION) if luck.attacks else None, gap=0
    )


def dice_histogram(luck: Luck, state: BattleState, side: str) -> Widget:
    rules, colour = state.rules[DiceRules], side_colour(state, side)
    bars = [
        ChartBar(
            str(face),
            luck.faces[face],
            str(luck.faces[face]),
            colour if worth(face, rules, doubles=False) else theme.DISABLED,
        )
        for face in FACES
    ]
    why = _(
        "How often each face came up. From {success} up, a die is a success.", success=rules.success
    )
    return Histogram(bars, height=57, grow=1, max_height=150, tooltip=why)


def fighters_table(summary: Summary, state: BattleState, compact: bool) -> Widget:
    """Where there is little room, it is cut in two."""
    titles = [
        _("Hits"),
        _("Initiative taken"),
        _("Wounds dealt"),
        _("Foes crashed"),
        _("Foes put out"),
        _("Peak Initiative"),
        _("Metres run"),
        _("At the end"),
    ]

    def table(part: slice) -> Widget:
        columns = [TableColumn(title, "center", grow=max(len(title), 15)) for title in titles[part]]
        rows: list[list[str | Widget]] = [
            [_name_cell(fighter, state), *_cells(fighter, summary.totals[fighter.id])[part]]
            for fighter in state.fighters
        ]
        columns.insert(0, TableColumn(_("Fighter"), grow=28))
        return Table(columns, rows, style=theme.SMALL, striped=True, padding=(6, 2))

    return Column(table(slice(4)), table(slice(4, None))) if compact else table(slice(None))


def techniques_used(summary: Summary, state: BattleState) -> Widget | None:
    """By fighter, with the passives that fired. None if there were none."""
    known, entries = state.repertoire.techniques, []
    for fighter, totals in summary.totals.items():
        used = ((known[key], times) for key, times in totals.techniques.items() if key in known)
        parts: list[str | Span] = []
        for technique, times in used:
            parts += ["  ", name_of(technique, bold=False), f"\N{NO-BREAK SPACE}×{times}"]
        if parts:
            entries.append(Text(name_span(state, fighter), *parts, style=theme.SMALL))
    return _strip("techniques", _("Techniques"), entries)


def ground_used(summary: Summary, state: BattleState) -> Widget | None:
    """By fighter. None if nobody fell, jumped or went through a door."""
    entries = []
    for fighter, totals in summary.totals.items():
        counts = (
            (totals.metres_fallen, _("fell {metres} m", metres=totals.metres_fallen)),
            (totals.jumps, _("{n:jump|jumps}", n=totals.jumps)),
            (totals.doors_used, _("{n:door used|doors used}", n=totals.doors_used)),
            (totals.doors_burst, _("{n:door burst|doors burst}", n=totals.doors_burst)),
        )
        if told := ", ".join(words for count, words in counts if count):
            entries.append(Text(name_span(state, fighter), f"  {told}", style=theme.SMALL))
    return _strip("ground", _("Falls, jumps and doors"), entries)


def _strip(id: str, title: str, entries: Sequence[Widget]) -> Widget | None:
    if not entries:
        return None
    heading = Text(title, style=theme.LABEL)
    return Panel(Flow(heading, *entries, gap=theme.L), padding=theme.M, id=id)


def _name_cell(fighter: FighterState, state: BattleState) -> Widget:
    face = Picture(partial(_portrait, look_of(state, fighter)), (22, 22))
    side = fighter.identity.side
    name = Span(fighter_name(state, fighter.id), side_colour(state, side), bold=True)
    return Row(face, Text(name, "  ", side_name(side), style=theme.CAPTION, lines=1))


def _portrait(look: art.Look, size: tuple[int, int]) -> Surface:
    return art.portrait(look, min(size))


def _cells(fighter: FighterState, totals: FighterTotals) -> list[str]:
    counts = totals.withered, totals.wounds, totals.crashes, totals.put_out
    hits = f"{totals.hits} / {totals.attacks}"
    return [
        hits,
        *map(number, (*counts, totals.peak_initiative, totals.metres)),
        _final_status(fighter, totals),
    ]


def _final_status(fighter: FighterState, totals: FighterTotals) -> str:
    if fighter.position is None and totals.gave_up:
        return _("gave up")
    if fighter.position is None:
        return (
            _("out in round {n}", n=totals.out_in_round)
            if totals.out_in_round
            else _("out of the battle")
        )
    return _("{n:wound|wounds}", n=fighter.health.wounds) if fighter.health.wounds else _("unhurt")
