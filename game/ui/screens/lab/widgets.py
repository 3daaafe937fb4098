"""Small widgets that the lab's tabs, tools and dialogs share."""

from game.battle.edits import GiveTurn
from game.files.user import library
from game.model.ruleset import Ruleset
from game.text import names
from game.text.say import _
from game.ui.kit import (
    Button,
    Callback,
    Child,
    Column,
    Dropdown,
    Icon,
    RadioGroup,
    Row,
    Text,
    Widget,
    theme,
)
from game.ui.screens.common.form_rows import heading, note
from game.ui.screens.editing.fields import fighter_options
from game.ui.screens.lab.model import LabModel

_TILE_LABEL = theme.Style("regular", 12)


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


def join_battle_choice(model: LabModel, id: str) -> Child:
    """How a battle from this position begins. One that is being played has begun."""
    choice = RadioGroup(
        id,
        {"here": _("At this very turn"), "join": _("With Join Battle")},
        "join" if model.session.options.join_battle else "here",
        lambda chosen: model.change_options(join_battle=chosen == "join"),
        tips={"join": _("Everyone rolls for Initiative, and round 1 begins")},
    )
    return not model.is_live and Column(heading(_("It begins")), choice, gap=theme.S)
