"""Small widgets that the lab's panels share."""

from collections.abc import Callable, Iterable

from game.battle.edits import GiveTurn
from game.battle.state.snapshot import BattleState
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
    Row,
    Text,
    TextField,
    TooltipContent,
    Widget,
    theme,
)
from game.ui.panels.explain import sentence
from game.ui.screens.lab.model import LabModel

CONTROL_WIDTH = 170
_TILE_NAME = theme.Style("regular", 12)
_USUAL_SIDES = ("red", "blue", "green", "violet")
_LONGEST_TRACK, _WORST_BOX = 60, 30


def line(label: str, *controls: Child, tooltip: TooltipContent = None) -> Widget:
    return Row(Text(label, grow=1, tooltip=tooltip), *controls, gap=theme.S)


def note(text: str) -> Widget:
    return Text(text, style=theme.CAPTION)


def heading(text: str) -> Widget:
    return Text(text, style=theme.LABEL)


def tile(
    id: str, icon: str, label: str, press: Callback, selected: bool, key: str, tip: str
) -> Button:
    """An icon over its name, for a rail or a strip of tabs."""
    ink = theme.GOLD if selected else theme.TEXT
    face = Column(
        Icon(icon, 22, ink), Text(label, style=_TILE_NAME, color=ink, align="center"), gap=0
    )
    return Button(
        id,
        face,
        press,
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
    return {side: names.side_name(side) for side in (*_USUAL_SIDES, *state.sides)}


def gear_options(state: BattleState, ids: Iterable[str]) -> dict[str, str]:
    labels = {each: sentence(names.item_name(state, each)) for each in ids}
    return dict(sorted(labels.items(), key=lambda pair: pair[1]))


def known_rulesets() -> dict[str, Ruleset]:
    """A user's file may have the id of a shipped one."""
    listed = ((f"{'own.' * each.own}{each.id}", each.value) for each in library.rulesets())
    return {key: ruleset for key, ruleset in listed if ruleset}


def pairing(bench: LabModel) -> Widget:
    """Who acts on whom. Choosing another attacker gives it the turn."""
    state = bench.state
    standing = fighter_options(state, (each.id for each in state.fighters if each.position))

    def give_turn(fighter: str) -> None:
        bench.edit(GiveTurn(fighter=fighter))
        bench.preview()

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
        Dropdown(
            "target",
            fighter_options(state, bench.targets),
            bench.target or "",
            lambda target: bench.aim(target=target),
            tooltip=_("The target"),
            grow=1,
        ),
        gap=theme.XS,
    )


def fresh_turn(bench: LabModel) -> Child:
    """For when the question cannot be answered because the Main action is spent."""
    active = bench.state.order.active
    if active is None or not bench.state[active].turn.mains:
        return None

    def again() -> None:
        bench.edit(GiveTurn(fighter=active))
        bench.preview()

    label = _("A fresh turn for {fighter}", fighter=names.fighter_name(bench.state, active))
    return Button("fresh", label, again, icon="refresh")


def needs_two(bench: LabModel) -> Widget:
    if bench.state.result:
        return note(_("The battle is over. Undo, or edit the position, to go on."))
    return note(
        _("This needs two fighters of different sides. The Add tool puts them on the board.")
    )


def track_field(
    id: str, track: Iterable[int], change: Callable[[tuple[int, ...]], object]
) -> Widget:
    """A health track, typed as the penalty of each box. It counts on Enter."""

    def boxes(text: str) -> list[str]:
        return text.replace(",", " ").split()

    def check(text: str) -> str | None:
        allowed = {str(penalty) for penalty in range(_WORST_BOX + 1)}
        if len(boxes(text)) <= _LONGEST_TRACK and allowed.issuperset(boxes(text)):
            return None
        return _(
            "Up to {count} whole numbers from 0 to {most}", count=_LONGEST_TRACK, most=_WORST_BOX
        )

    return TextField(
        id,
        " ".join(map(str, track)),
        lambda _text: None,
        check=check,
        on_submit=lambda text: change(tuple(map(int, boxes(text)))),
        tooltip=_("The penalty of each box, then Enter"),
    )
