"""Editing a fighter's current state: Initiative, wounds, height, side and statuses."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from game.battle import edits
from game.battle.edits.statuses import Grip
from game.battle.state.snapshot import FighterState
from game.battle.state.statuses import STATUS_KINDS, Ends, Status
from game.model import limits
from game.model.position import HEIGHTS
from game.text import names
from game.text.say import _, say, translate_name
from game.ui.board.drawing.appearance import status_icon
from game.ui.kit import (
    Button,
    Child,
    Column,
    Dropdown,
    NumberField,
    Row,
    Span,
    Text,
    TextField,
    Widget,
    theme,
)
from game.ui.panels.explain import capitalised
from game.ui.screens.common.form_rows import CONTROL_WIDTH, heading, labelled_row
from game.ui.screens.editing.at_hand import at_hand_rows
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.fields import side_options

_MAX_COUNT = 30
_MAX_NAME_LENGTH = 40


def set_field(editor: Editor, fighter: FighterState, key: str, value: Any) -> None:
    editor.edit(edits.Set(fighter=fighter.id, **{key: value}), f"set.{key}")


def state_rows(editor: Editor, fighter: FighterState) -> Iterator[Child]:
    state, change = editor.state, partial(partial, set_field, editor, fighter)
    assert fighter.position
    score, most = fighter.initiative.score, limits.POOL
    yield labelled_row(
        _("Initiative"), NumberField("set.initiative", score, -most, most, change("initiative"))
    )
    wounds = NumberField(
        "set.wounds", fighter.health.wounds, 0, len(state.health_track(fighter)), change("wounds")
    )
    yield labelled_row(_("Wounds"), wounds)
    yield from at_hand_rows(editor, fighter)
    heights = {height: capitalised(names.height_name(height)) for height in HEIGHTS}
    height = Dropdown(
        "set.height", heights, fighter.position.height, change("height"), width=CONTROL_WIDTH
    )
    yield labelled_row(_("Height"), height)
    yield editor.refusal_for("set.height")
    side = Dropdown(
        "set.side", side_options(state), fighter.identity.side, change("side"), width=CONTROL_WIDTH
    )
    yield labelled_row(_("Side"), side)
    yield labelled_row(_("Name"), _name_field(editor, fighter))
    yield heading(_("Statuses"))
    for status in fighter.statuses.all:
        yield _status_row(editor, fighter, status)
    yield _add_status_dropdown(editor, fighter)
    yield _grip_dropdown(editor, fighter)
    yield editor.refusal_for("status")


def _name_field(editor: Editor, fighter: FighterState) -> Widget:
    def rename(name: str) -> None:
        edit, history = edits.Set(fighter=fighter.id, name=name), editor.session.history
        last = history[-1].command if history else None
        editor.edit(edit, amend=isinstance(last, edits.Set) and replace(last, name=name) == edit)

    return TextField(
        f"set.name.{fighter.id}",
        translate_name(fighter.identity.name),
        rename,
        check=lambda name: None if name.strip() else say("bad_edit.nameless"),
        max_length=_MAX_NAME_LENGTH,
        width=CONTROL_WIDTH,
    )


def _status_row(editor: Editor, fighter: FighterState, status: Status) -> Widget:
    state, kind, id = editor.state, status.kind, f"status.{status.kind}"
    given = edits.SetStatus(
        fighter=fighter.id, status=kind, ends=status.ends, other=status.other, stacks=status.stacks
    )

    def amend(key: str, value: Any) -> None:
        editor.edit(replace(given, **{key: value}), "status")

    name = names.status_name(kind, state)
    name += f" ({names.fighter_name(state, status.other)})" if status.other else ""
    title = Text(
        Span(name, theme.WARNING, icon=status_icon(kind, state)),
        tooltip=names.status_effect(kind, state),
        grow=1,
    )
    remove_button = Button(
        f"{id}.remove",
        "",
        partial(amend, "on", False),
        icon="close",
        variant="quiet",
        tooltip=_("Lift it"),
    )
    if status.bond in ("holder", "victim"):
        return Column(
            Row(title, remove_button), _control_row(editor, fighter, status), gap=theme.XS
        )
    counted = kind in ("onslaught", "predictable")
    stacks = counted and NumberField(
        f"{id}.stacks", status.stacks, 1, _MAX_COUNT, partial(amend, "stacks")
    )
    endings = _ending_options(editor, status)
    chosen = next(key for key, ends in endings.items() if ends == status.ends)
    labels = {
        key: capitalised(names.status_end(replace(status, ends=ends), state))
        if ends
        else _("Until it is lifted")
        for key, ends in endings.items()
    }
    ends = Dropdown(f"{id}.ends", labels, chosen, lambda key: amend("ends", endings[key]))
    return Column(Row(title, stacks, remove_button, gap=theme.XS), ends, gap=theme.XS)


def _ending_options(editor: Editor, status: Status) -> dict[str, Ends | None]:
    state = editor.state
    every = [
        Ends(when, each.id)
        for each in state.fighters
        if each.position
        for when in ("until", "through")
    ]
    every += [Ends("during", state.order.active)] if state.order.active else []
    every += filter(None, [status.ends])
    return {"lifted": None} | {f"{ends.when}.{ends.whose}": ends for ends in every}


def _control_row(editor: Editor, fighter: FighterState, bond: Status) -> Child:
    if fighter.control is None:
        return None

    def change(turns: int) -> None:
        editor.edit(
            edits.Bind(fighter=fighter.id, target=bond.other or "", control=turns), "status"
        )

    return labelled_row(
        _("Turns of control"),
        NumberField("set.control", fighter.control.turns, 0, _MAX_COUNT, change),
    )


def _add_status_dropdown(editor: Editor, fighter: FighterState) -> Widget:
    had = {status.kind for status in fighter.statuses.all}
    state = editor.state
    known = (*STATUS_KINDS, *state.repertoire.statuses)
    kinds = [each for each in known if each not in had and Status(each).bond in (None, "part")]
    kinds.sort(key=lambda kind: names.status_name(kind, state))

    def give(kind: str) -> None:
        if kind:
            editor.edit(edits.SetStatus(fighter=fighter.id, status=kind), "status")

    return Dropdown(
        "status.add",
        {"": _("Give a status…")} | {kind: names.status_name(kind, state) for kind in kinds},
        "",
        give,
        tips={kind: names.status_effect(kind, state) for kind in kinds},
    )


def _grip_dropdown(editor: Editor, fighter: FighterState) -> Child:
    state = editor.state
    enemies = [e for e in state.fighters if e.position and e.identity.team != fighter.identity.team]
    grips = {
        f"{kind}.{enemy.id}": edits.Bind(fighter=fighter.id, target=enemy.id, kind=kind)
        for enemy in enemies
        for kind in get_args(Grip)
    }
    labels = {
        key: f"{names.action_name(grip.kind, state.repertoire)}: "
        + names.fighter_name(state, grip.target)
        for key, grip in grips.items()
    }

    def bind(key: str) -> None:
        if key:
            editor.edit(grips[key], "status")

    options = {"": _("Have it grapple or hold…")} | labels
    return bool(grips) and Dropdown("status.bind", options, "", bind)
