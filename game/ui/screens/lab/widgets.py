"""Small widgets that the lab's tabs, tools and dialogs share."""

from collections.abc import Callable, Iterable

from game.battle.edits import GiveTurn
from game.battle.state.snapshot import BattleState
from game.files.schema.health_track import health_track_from
from game.files.user import library
from game.model.message import BadInput
from game.model.ruleset import Ruleset
from game.text import names
from game.text.say import _, explain
from game.ui.kit import (
    Button,
    Callback,
    Child,
    Column,
    Dropdown,
    Icon,
    Row,
    Text,
    TextField,
    TooltipContent,
    Widget,
    theme,
)
from game.ui.panels.explain import capitalised
from game.ui.screens.lab.model import LabModel

CONTROL_WIDTH = 170
_TILE_LABEL = theme.Style("regular", 12)
_DEFAULT_SIDES = ("red", "blue", "green", "violet")


def labelled_row(label: str, *controls: Child, tooltip: TooltipContent = None) -> Widget:
    return Row(Text(label, grow=1, tooltip=tooltip), *controls, gap=theme.S)


def note(text: str) -> Widget:
    return Text(text, style=theme.CAPTION)


def heading(text: str) -> Widget:
    return Text(text, style=theme.LABEL)


def tile_button(
    id: str, icon: str, label: str, on_press: Callback, selected: bool, key: str, tip: str
) -> Button:
    """An icon over its name, for the toolbar or the tab bar."""
    color = theme.GOLD if selected else theme.TEXT
    name = bool(label) and Text(label, style=_TILE_LABEL, color=color, align="center")
    face = Column(Icon(icon, 22, color), name, gap=0)
    return Button(
        id,
        face,
        on_press,
        hotkey=key,
        badge=False,
        variant="quiet",
        selected=selected,
        padding=(2, 5),
        tooltip=tip,
    )


def fighter_options(state: BattleState, ids: Iterable[str]) -> dict[str, str]:
    return {each: names.fighter_name(state, each) for each in ids}


def side_options(state: BattleState) -> dict[str, str]:
    return {side: names.side_name(side) for side in (*_DEFAULT_SIDES, *state.sides)}


def gear_options(state: BattleState, ids: Iterable[str]) -> dict[str, str]:
    labels = {each: capitalised(names.item_name(state, each)) for each in ids}
    return dict(sorted(labels.items(), key=lambda pair: pair[1]))


def known_rulesets() -> dict[str, Ruleset]:
    """A user's file may have the id of a shipped one."""
    listed = ((f"{'own.' * each.own}{each.id}", each.value) for each in library.rulesets())
    return {key: ruleset for key, ruleset in listed if ruleset}


def attacker_and_target(model: LabModel, enemies_only: bool = False) -> Widget:
    """Who acts on whom. Choosing another attacker gives it the turn."""
    state = model.state
    standing = fighter_options(state, (each.id for each in state.fighters if each.position))

    def give_turn(fighter: str) -> None:
        model.edit(GiveTurn(fighter=fighter))
        model.preview()

    return Row(
        Dropdown(
            "attacker",
            standing,
            state.order.active or "",
            give_turn,
            tooltip=_("Who acts. Choosing a fighter gives it a whole turn"),
            grow=1,
        ),
        Icon("arrow-right-thin", 20, theme.GOLD),
        _target_chooser(model, enemies_only or not model.spec.technique),
        gap=theme.XS,
    )


def _target_chooser(model: LabModel, enemies_only: bool) -> Widget:
    aim, spec = model.target if enemies_only else model.aim, model.spec
    if not (enemies_only or spec.aims_at_fighter):
        return Text(_("({at})", at=aim) if aim else _("No target"), grow=1, id="target")
    among = model.targets if enemies_only else map(str, model.picker.planner.targets(spec))
    options = fighter_options(model.state, among)
    return Dropdown(
        "target",
        options,
        str(aim),
        lambda target: model.update_selection(target=target),
        disabled=None if options else _("There is nobody to aim at"),
        tooltip=_("The target"),
        grow=1,
    )


def fresh_turn_button(model: LabModel) -> Child:
    """Gives the active fighter a new turn. None unless its Main action is spent."""
    active = model.state.order.active
    if active is None or not model.state[active].turn.mains:
        return None

    def give_turn() -> None:
        model.edit(GiveTurn(fighter=active))
        model.preview()

    label = _("A fresh turn for {fighter}", fighter=names.fighter_name(model.state, active))
    return Button("fresh", label, give_turn, icon="refresh")


def no_target_note(model: LabModel) -> Widget:
    if model.state.result:
        return note(_("The battle is over. Undo, or edit the position, to go on."))
    if model.spec.targeting == "ally":
        return note(_("This needs an ally. The Add tool puts one on the board."))
    return note(
        _("This needs two fighters of different sides. The Add tool puts them on the board.")
    )


def health_track_field(
    id: str, track: Iterable[int], change: Callable[[tuple[int, ...]], object]
) -> Widget:
    """A health track, typed as on a character sheet and submitted with Enter."""

    def check(text: str) -> str | None:
        try:
            health_track_from(text)
        except BadInput as error:
            return capitalised(explain(error))
        return None

    return TextField(
        id,
        " ".join(map(str, track)),
        lambda _text: None,
        check=check,
        on_submit=lambda text: change(health_track_from(text)),
        tooltip=_("The penalty of each box, then Enter"),
    )
