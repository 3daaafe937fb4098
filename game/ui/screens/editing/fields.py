"""The fields and lists of choices that the editors share."""

from collections.abc import Callable, Iterable

from game.battle.state.snapshot import BattleState
from game.files.schema.health_track import health_track_from
from game.model.message import BadInput
from game.text import names
from game.text.say import _, explain
from game.ui.kit import (
    TextField,
    Widget,
)
from game.ui.panels.explain import capitalised

_DEFAULT_SIDES = ("red", "blue", "green", "violet")


def fighter_options(state: BattleState, ids: Iterable[str]) -> dict[str, str]:
    return {each: names.fighter_name(state, each) for each in ids}


def side_options(state: BattleState) -> dict[str, str]:
    return {side: names.side_name(side) for side in (*_DEFAULT_SIDES, *state.sides)}


def gear_options(state: BattleState, ids: Iterable[str]) -> dict[str, str]:
    labels = {each: capitalised(names.item_name(state, each)) for each in ids}
    return dict(sorted(labels.items(), key=lambda pair: pair[1]))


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
