"""The Initiative track: who is to go, tick by tick, and who has gone."""

from bisect import bisect
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from game.battle.battle import Battle
from game.battle.state.snapshot import BattleState, FighterState
from game.text.names import side_name
from game.text.say import _, abridged, translate_name
from game.ui.kit import (
    Anchored,
    Button,
    Column,
    Icon,
    Panel,
    Prerendered,
    Row,
    Stack,
    Text,
    Widget,
    theme,
)
from game.ui.kit.graphics.fonts import text_width
from game.ui.panels.fighter_widgets import (
    coin_width,
    gear_summary,
    initiative_coin,
    name_span,
    portrait,
    status_lines,
)

_BARE_WIDTH, _FRAME_WIDTH = 48, 24
"""In units: a fighter without its name, and what marks a shared tick."""
_NAME_WIDTHS = range(160, 63, -8)
"""The room for a name is the first of these that leaves some for everybody's, or else the last."""


def initiative_track(
    state: BattleState,
    width: float,
    on_press: Callable[[str], object],
    on_hover: Callable[[str | None], object] = lambda fighter: None,
) -> Widget:
    """It leaves out names, and then the last fighters, to fit in `width` units."""
    shown = tuple(
        (f.identity, f.initiative, f.turn.stage, f.statuses, f.gear, f.riding, f.control)
        for f in state.fighters
        if f.position
    )
    key = "track", width, state.order, shown
    return Prerendered(key, lambda: _track(state, width, on_press, on_hover), grow=1)


def _track(
    state: BattleState,
    width: float,
    on_press: Callable[[str], object],
    on_hover: Callable[[str | None], object],
) -> Widget:
    ticks = [[state[name] for name in tick] for tick in Battle(state).track()]
    gone = [each for each in state.fighters if each.position and each.turn.stage == "ended"]
    gone.sort(key=lambda each: -each.initiative.score)
    queue = [fighter for tick in (*ticks, gone) for fighter in tick]
    marked = [tick[0] for tick in ticks if len(tick) > 1] + gone[:1]
    ends = [0, *accumulate(_BARE_WIDTH + _FRAME_WIDTH * (each in marked) for each in queue)]
    spare = width - ends[-1]
    fitting = (
        each for each in _NAME_WIDTHS if sum(_width_of_name(f, each) for f in queue) <= spare
    )
    longest = next(fitting, _NAME_WIDTHS[-1])
    widths = accumulate(_width_of_name(each, longest) for each in queue)
    named_count = sum(total <= spare for total in widths)
    shown = queue if spare >= 0 else queue[: max(1, bisect(ends, width - _FRAME_WIDTH) - 1)]

    def chip(fighter: FighterState) -> Widget:
        has_gone = fighter.turn.stage == "ended"
        picture = portrait(state, fighter, 30, dim=has_gone)
        name = Text(
            _name(fighter, longest),
            style=theme.SMALL,
            color=theme.MUTED if has_gone else None,
            lines=1,
        )
        return Button(
            f"track.{fighter.id}",
            Row(picture, name, initiative_coin(fighter, 20), gap=3)
            if queue.index(fighter) < named_count
            else Stack(
                Row(picture, width=38),
                Anchored(initiative_coin(fighter, 17), "end", "end", margin=0),
            ),
            partial(on_press, fighter.id),
            variant="quiet",
            selected=fighter.id == state.order.active,
            on_hover=lambda on: on_hover(fighter.id if on else None),
            padding=(3, 3),
            tooltip=lambda: _tooltip(state, fighter),
        )

    parts: list[Widget] = []
    for tick in ticks:
        chips = [chip(fighter) for fighter in tick if fighter in shown]
        if len(tick) > 1 and chips:
            together = _("The same tick: whoever is attacked before its turn may clash")
            link = Icon("link-variant", 14, theme.GOLD, tooltip=together)
            inside = Row(link, *chips, gap=0, padding=(2, 0))
            chips = [Panel(inside, fill=None, border=theme.GOLD, padding=1)]
        parts += chips
    if chips := [chip(fighter) for fighter in gone if fighter in shown]:
        parts += [Icon("check-all", 18, theme.MUTED, tooltip=_("These have gone")), *chips]
    if hidden := len(queue) - len(shown):
        parts.append(Text(f"+{hidden}", style=theme.CAPTION))
    return Row(*parts, gap=theme.XS, id="track")


def _name(fighter: FighterState, longest: int) -> str:
    return abridged(translate_name(fighter.identity.name), lambda cut: _width(cut) <= longest)


def _width(name: str) -> int:
    return text_width(name, theme.SMALL.face, theme.SMALL.size) + 2


def _width_of_name(fighter: FighterState, longest: int) -> float:
    """What a fighter takes with its name and its coin side by side, beyond `_BARE_WIDTH`."""
    return _width(_name(fighter, longest)) + coin_width(fighter.initiative.score, 20)


def _tooltip(state: BattleState, fighter: FighterState) -> Widget:
    stage = {"coming": _("still to go"), "started": _("in its turn"), "ended": _("has gone")}
    side = side_name(fighter.identity.side)
    return Column(
        Text(name_span(state, fighter.id), f" · {side} · {stage[fighter.turn.stage]}"),
        Text(gear_summary(state, fighter), style=theme.CAPTION),
        *status_lines(state, fighter),
        gap=theme.XS,
    )
