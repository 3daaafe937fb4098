"""What a game master changes from turn to turn: counters, and the specialties that apply."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.state.snapshot import FighterState
from game.model.traits import MAX_COUNT, Ability, FreeSpecialty
from game.text.characters import counter_name, specialty_text
from game.text.say import _
from game.ui.kit import Child, NumberField, Row, Span, Text, Toggle, theme
from game.ui.screens.editing.editor import Editor
from game.ui.screens.editing.trait_edits import set_traits


def at_hand_rows(editor: Editor, fighter: FighterState) -> Iterator[Child]:
    """Nothing, for a fighter who has neither or is out."""
    if fighter.position is None:
        return
    traits, id = fighter.traits, f"at_hand.{fighter.id}"

    def count(index: int, value: int) -> None:
        counted = traits.with_counter(index, replace(traits.counters[index], value=value))
        set_traits(editor, fighter, counted, merging=True)

    def tick(ability: Ability, index: int, specialty: FreeSpecialty, on: bool) -> None:
        ticked = traits.with_specialty(ability, index, replace(specialty, on=on))
        set_traits(editor, fighter, ticked)

    for index, counter in enumerate(traits.counters):
        most = MAX_COUNT if counter.most is None else counter.most
        limit = "" if counter.most is None else "  " + _("at most {most}", most=most)
        yield Row(
            Text(counter_name(counter), Span(limit, theme.MUTED), grow=1),
            NumberField(f"{id}.counter.{index}", counter.value, 0, most, partial(count, index)),
            gap=theme.S,
        )
    for ability in traits.specialties:
        for index, each in enumerate(traits.specialties_in(ability)):
            if isinstance(each, FreeSpecialty):
                yield Toggle(
                    f"{id}.{ability}.{index}",
                    specialty_text(editor.state, ability, each),
                    each.on,
                    partial(tick, ability, index, each),
                    tooltip=_("It counts for as long as it is ticked"),
                )
