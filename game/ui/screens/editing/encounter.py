"""The Encounter panel: who plays each side, who is allied with whom, and the goals."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from game.ai.players import DEFAULT_PLAYER, LEVELS
from game.battle.edits import Ally
from game.model.players import PLAYER_NAMES, PlayerName, Players
from game.play.lab.encounter import with_every_side
from game.play.match.match import HUMAN
from game.text import names
from game.text.say import _
from game.ui.board import side_number
from game.ui.kit import Button, Child, Column, Dropdown, Row, Text, Toggle, Widget, theme
from game.ui.panels.fighter_widgets import name_span
from game.ui.screens.common.form_rows import heading
from game.ui.screens.common.profile_widgets import side_label
from game.ui.screens.common.seats import level_tips, player_label
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import fighter_options
from game.ui.screens.editing.goal_rows import GoalRows

_PLAYER_WIDTH = 185


def players_of_editor(editor: Editor) -> Players:
    return with_every_side(editor.session.options.players, editor.state)


def change_players(editor: Editor, **changes: object) -> None:
    editor.change_options(players=replace(players_of_editor(editor), **changes))


def typed_dice_chooser(editor: Editor, max_width: float | None = None) -> Widget:
    """Whose dice are thrown on the table, and typed in."""
    sides, typed = editor.state.sides, players_of_editor(editor).typed_dice
    chosen = tuple(side for side in sides if side in typed)
    teams = editor.state.teams
    groups = [tuple(s for s in sides if teams[s] == team) for team in teams.values()]
    groups = list(dict.fromkeys([(), sides, *groups, *((side,) for side in sides), chosen]))

    def label(group: tuple[str, ...]) -> str:
        if group in ((), sides):
            return _("Dice: typed in") if group else _("Dice: rolled")
        return _("Dice: typed in for {sides}", sides=[names.side_name(side) for side in group])

    by_key = {"+".join(group) or "none": group for group in groups}
    return Dropdown(
        "typed_dice",
        {key: label(group) for key, group in by_key.items()},
        "+".join(chosen) or "none",
        lambda key: change_players(editor, typed_dice=by_key[key]),
        tooltip=_("You give each roll's successes, or the faces of real dice on your table"),
        max_width=max_width,
    )


class EncounterPanel:
    """`mark_goal` is as for `GoalRows`."""

    def __init__(self, editor: Editor, mark_goal: Callable[[int | None], object]) -> None:
        self._editor, self._goals = editor, GoalRows(editor, mark_goal)

    def rows(self, marking: int | None) -> Iterator[Child]:
        editor, players = self._editor, players_of_editor(self._editor)
        yield heading(_("Who plays"))
        for side, player in players.sides.items():
            yield self._side_rows(side, player, players)
        yield from self._fighter_rows(players)
        yield heading(_("Goals"))
        sandbox = editor.session.options.sandbox
        if not sandbox:
            yield from self._goals.rows(marking)
        yield Toggle(
            "sandbox", _("It never ends"), sandbox, lambda on: editor.change_options(sandbox=on)
        )

    def _side_rows(self, side: str, player: PlayerName, players: Players) -> Widget:
        editor, state = self._editor, self._editor.state

        def seat(chosen: PlayerName) -> None:
            change_players(editor, sides=players.sides | {side: chosen})

        label = Column(side_label(side, side_number(state, side)), grow=1)
        row = Row(label, _player_chooser(f"seat.{side}", player, seat), gap=theme.S)
        teams = state.teams
        if len(teams) == 2 and len(set(teams.values())) == 2:
            return row
        return Column(row, Row(self._alliance(side), justify="end"), gap=theme.XS)

    def _alliance(self, side: str) -> Widget:
        teams = self._editor.state.teams
        others = [each for each in teams if each != side]
        options = {"": _("Fights alone")}
        options |= {each: _("Allied with {side}", side=names.side_name(each)) for each in others}
        return Dropdown(
            f"ally.{side}",
            options,
            next((each for each in others if teams[each] == teams[side]), ""),
            lambda other: self._editor.edit(Ally(side=side, other=other or None)),
            width=_PLAYER_WIDTH,
        )

    def _fighter_rows(self, players: Players) -> Iterator[Child]:
        editor, state = self._editor, self._editor.state

        def seat(id: str, player: PlayerName | None) -> None:
            kept = {key: each for key, each in (players.fighters | {id: player}).items() if each}
            change_players(editor, fighters=kept)

        def add(id: str) -> None:
            if id:
                by_person = players.sides[state[id].identity.side] == HUMAN
                seat(id, DEFAULT_PLAYER if by_person else HUMAN)

        for id, player in players.fighters.items():
            yield Row(
                Text(name_span(state, id), lines=1, grow=1, min_width=20),
                Button(
                    f"fighter_seat.{id}.remove",
                    "",
                    partial(seat, id, None),
                    icon="close",
                    variant="quiet",
                    padding=(3, 6),
                    tooltip=_("Give it back to its side's player"),
                ),
                _player_chooser(f"fighter_seat.{id}", player, partial(seat, id)),
                gap=theme.XS,
            )
        rest = [f.id for f in state.fighters if f.position and f.id not in players.fighters]
        options = {"": _("Another player for one fighter…")} | fighter_options(state, rest)
        yield bool(rest) and Dropdown("fighter_seat.add", options, "", add)


def _player_chooser(id: str, player: PlayerName, change: Callable[[PlayerName], object]) -> Widget:
    offered = [each for each in PLAYER_NAMES if each in (HUMAN, *LEVELS, player)]
    tips = level_tips()
    return Dropdown(
        id,
        {each: player_label(each) for each in offered},
        player,
        change,
        tips={each: tips.get(each) for each in offered},
        width=_PLAYER_WIDTH,
    )
