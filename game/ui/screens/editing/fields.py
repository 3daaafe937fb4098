"""The fields and lists of choices that the editors share."""

from collections.abc import Callable, Iterable

from game.battle.state.snapshot import BattleState
from game.files.schema.health_track import health_track_from
from game.model.message import BadInput
from game.text import names
from game.text.characters import track_text
from game.text.say import _, explain
from game.ui.kit import Button, Callback, TextField, Widget
from game.ui.kit.widget import UiContext
from game.ui.kit.widgets.edit_buffer import EditBuffer
from game.ui.panels.explain import capitalised

_DEFAULT_SIDES = ("red", "blue", "green", "violet")


def fighter_options(state: BattleState, ids: Iterable[str]) -> dict[str, str]:
    return {each: names.fighter_name(state, each) for each in ids}


def side_options(state: BattleState) -> dict[str, str]:
    return {side: names.side_name(side) for side in (*_DEFAULT_SIDES, *state.sides)}


def gear_options(state: BattleState, ids: Iterable[str]) -> dict[str, str]:
    labels = {each: capitalised(names.item_name(state, each)) for each in ids}
    return dict(sorted(labels.items(), key=lambda pair: pair[1]))


def remove_button(id: str, remove: Callback, disabled: str | None = None) -> Widget:
    tip = _("Take it away")
    return Button(id, "", remove, icon="close", variant="quiet", disabled=disabled, tooltip=tip)


class _SubmittedOnLeaving(TextField):
    def focus_lost(self, ui: UiContext, buffer: EditBuffer) -> None:
        if buffer.text != self.value:
            self.special_key(ui, buffer, "enter")


def health_track_field(
    id: str, track: Iterable[int], change: Callable[[tuple[int, ...]], object]
) -> Widget:
    """A health track, typed as on a character sheet and submitted with Enter or by leaving."""

    def check(text: str) -> str | None:
        try:
            health_track_from(text)
        except BadInput as error:
            return capitalised(explain(error))
        return None

    return _SubmittedOnLeaving(
        id,
        track_text(track),
        lambda _text: None,
        check=check,
        on_submit=lambda text: change(health_track_from(text)),
        tooltip=_("The penalty of each box, then Enter"),
    )
