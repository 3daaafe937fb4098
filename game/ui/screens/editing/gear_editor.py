"""Making a weapon, an armour or a mount, or changing the numbers of one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.battle.edits import Define
from game.battle.edits.gear import NOTHING
from game.files.content.writer import id_for, save_own_gear
from game.model.gear import Armour, Mount, Weapon
from game.model.message import BadInput
from game.text import names
from game.text.say import _, explain, in_context, say, translate_name
from game.ui.kit import (
    Button,
    Child,
    Dropdown,
    Form,
    NumberField,
    Screen,
    Text,
    TextField,
    Toggle,
    Widget,
    dialog,
    theme,
)
from game.ui.screens.common.form_rows import CONTROL_WIDTH, labelled_row, note
from game.ui.screens.editing.editor import Editor

_MAX_ACCURACY, _MAX_DURABILITY, _MAX_NAME_LENGTH = 30, 999, 40
_DEFAULT_RANGE = 24


class GearEditor(Screen):
    """Starts from the gear `base`. `on_created` is called if the result is a new kind."""

    overlay = True
    first_focus = "gear_editor.name"

    def __init__(
        self,
        editor: Editor,
        slot: str,
        base: str,
        on_created: Callable[[Weapon | Armour | Mount], object],
    ) -> None:
        self.editor, self.on_created = editor, on_created
        blank = Armour("", "") if slot == "armour" else Mount("", "")
        self.base = self.gear = blank if base == NOTHING else editor.state.armoury[base]
        self.name, self.save_to_file, self.error_text = translate_name(self.base.name), False, ""

    @property
    def _is_new(self) -> bool:
        return self.name.strip() != translate_name(self.base.name)

    def view(self) -> Widget:
        name = TextField(
            "gear_editor.name",
            self.name,
            partial(setattr, self, "name"),
            max_length=_MAX_NAME_LENGTH,
            width=CONTROL_WIDTH,
        )
        hint = _(
            "A new name makes a new piece of gear. The same name changes every piece of this kind."
        )
        return dialog(
            _("Make your own gear"),
            labelled_row(_("Name"), name),
            note(hint),
            *self._rows(),
            Toggle(
                "gear_editor.save_to_file",
                _("Keep it for skirmishes"),
                self.save_to_file,
                partial(setattr, self, "save_to_file"),
            ),
            buttons=[
                bool(self.error_text) and Text(self.error_text, style=theme.SMALL, color=theme.BAD),
                Button(
                    "gear_editor.cancel",
                    in_context("dialog", "Cancel"),
                    self.close,
                    hotkey="escape",
                ),
                Button(
                    "gear_editor.ok",
                    _("Make it") if self._is_new else _("Change it"),
                    self._submit,
                    variant="primary",
                ),
            ],
        )

    def _set(self, key: str, value: object) -> None:
        self.gear = replace(self.gear, **{key: value})

    def _rows(self) -> Iterator[Child]:
        gear, change = self.gear, partial(setattr, self, "gear")
        if isinstance(gear, Mount):
            labels = {
                "move": _("Move"),
                "flies": names.trait_name("flies"),
                "enclosed": _("Enclosed"),
            }
            yield Form("gear_editor", gear, change, labels)
            return
        if isinstance(gear, Armour):
            labels = {
                "soak": _("Soak"),
                "mobility": _("Mobility penalty"),
                "hardness": _("Hardness"),
            }
            yield Form("gear_editor", gear, change, labels)
        else:
            yield from self._weapon_rows(gear)
        durability = NumberField(
            "gear_editor.durability",
            gear.durability or 0,
            0,
            _MAX_DURABILITY,
            lambda n: self._set("durability", n or None),
        )
        yield labelled_row(_("Durability (0: unbreakable)"), durability)

    def _weapon_rows(self, weapon: Weapon) -> Iterator[Child]:
        abilities = {each: names.trait_name(each) for each in ("brawl", "melee", "ranged", "magic")}
        used = {**abilities, "": _("Only thrown")}
        yield labelled_row(
            _("Used with"),
            Dropdown(
                "gear_editor.ability",
                used,
                weapon.ability or "",
                self._set_ability,
                width=CONTROL_WIDTH,
            ),
        )
        yield from self._accuracy(weapon)
        labels = {"damage": in_context("measure", "Damage"), "minimum": _("Minimum damage")}
        labels |= {"defence": _("Parry")} if weapon.is_close else {}
        labels |= {"range": _("Range in metres")} if weapon.ability in ("ranged", "magic") else {}
        labels |= {"size": _("Size"), "hands": _("Hands")} if weapon.ability else {}
        sizes = {
            "small": _("Small"),
            "medium": _("Medium"),
            "large": _("Large"),
            "object": _("Only thrown"),
        }
        change = partial(setattr, self, "gear")
        yield Form(
            "gear_editor",
            weapon,
            change,
            labels | {"kg": _("Weight in kg")},
            option_label=sizes.__getitem__,
        )

    def _accuracy(self, weapon: Weapon) -> Iterator[Widget]:
        accuracy = weapon.accuracy
        if isinstance(accuracy, int):
            yield labelled_row(
                _("Accuracy"),
                NumberField(
                    "gear_editor.accuracy",
                    accuracy,
                    -_MAX_ACCURACY,
                    _MAX_ACCURACY,
                    partial(self._set, "accuracy"),
                ),
            )
            return

        def change(index: int, value: int) -> None:
            self._set("accuracy", (*accuracy[:index], value, *accuracy[index + 1 :]))

        bands = (
            _("Accuracy in Melee reach"),
            _("at short range"),
            _("at medium range"),
            _("at long range"),
        )
        for index, (band, value) in enumerate(zip(bands, accuracy, strict=True)):
            yield labelled_row(
                band,
                NumberField(
                    f"gear_editor.accuracy.{index}",
                    value,
                    -_MAX_ACCURACY,
                    _MAX_ACCURACY,
                    partial(change, index),
                ),
            )

    def _set_ability(self, ability: Any) -> None:
        """The other fields follow, so that the weapon makes sense."""
        weapon = self.gear
        assert isinstance(weapon, Weapon)
        best = weapon.accuracy if isinstance(weapon.accuracy, int) else max(weapon.accuracy)
        self.gear = replace(
            weapon,
            ability=ability or None,
            accuracy=(best,) * 4 if ability == "ranged" else best,
            size=("medium" if weapon.size == "object" else weapon.size) if ability else "object",
            range=(weapon.range or _DEFAULT_RANGE) if ability in ("ranged", "magic") else 0,
        )

    def _submit(self) -> None:
        editor, gear, name = self.editor, self.gear, self.name.strip()
        if self._is_new:
            gear = replace(gear, id=id_for(name, editor.state.armoury.ids()), name=name)
        refusal = editor.session.battle.check(Define.of(gear))
        self.error_text = _("Give it a name") if not name else say(refusal) if refusal else ""
        if self.save_to_file and not self.error_text:
            try:
                save_own_gear(gear)
            except BadInput as error:
                self.error_text = explain(error)
        if self.error_text:
            return
        self.close()
        editor.edit(Define.of(gear))
        if self._is_new:
            self.on_created(gear)
