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
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import CONTROL_WIDTH, line, note

_MOST, _TOUGHEST, _LONGEST_NAME = 30, 999, 40
_USUAL_RANGE = 24


class GearEditor(Screen):
    """It starts from the gear `base`, and `give` hears of whatever is new."""

    overlay = True
    first_focus = "forge.name"

    def __init__(
        self,
        bench: LabModel,
        slot: str,
        base: str,
        give: Callable[[Weapon | Armour | Mount], object],
    ) -> None:
        self.bench, self.give = bench, give
        blank = Armour("", "") if slot == "armour" else Mount("", "")
        self.base = self.gear = blank if base == NOTHING else bench.state.armoury[base]
        self.name, self.keep, self.problem = translate_name(self.base.name), False, ""

    @property
    def _is_new(self) -> bool:
        return self.name.strip() != translate_name(self.base.name)

    def view(self) -> Widget:
        name = TextField(
            "forge.name",
            self.name,
            partial(setattr, self, "name"),
            max_length=_LONGEST_NAME,
            width=CONTROL_WIDTH,
        )
        told = _(
            "A new name makes a new piece of gear. The same name changes every piece of this kind."
        )
        return dialog(
            _("Make your own gear"),
            line(_("Name"), name),
            note(told),
            *self._rows(),
            Toggle(
                "forge.keep", _("Keep it for skirmishes"), self.keep, partial(setattr, self, "keep")
            ),
            buttons=[
                bool(self.problem) and Text(self.problem, style=theme.SMALL, color=theme.BAD),
                Button("forge.cancel", in_context("dialog", "Cancel"), self.close, hotkey="escape"),
                Button(
                    "forge.ok",
                    _("Make it") if self._is_new else _("Change it"),
                    self._make,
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
            yield Form("forge", gear, change, labels)
            return
        if isinstance(gear, Armour):
            labels = {
                "soak": _("Soak"),
                "mobility": _("Mobility penalty"),
                "hardness": _("Hardness"),
            }
            yield Form("forge", gear, change, labels)
        else:
            yield from self._weapon_rows(gear)
        toughness = NumberField(
            "forge.durability",
            gear.durability or 0,
            0,
            _TOUGHEST,
            lambda n: self._set("durability", n or None),
        )
        yield line(_("Durability (0: unbreakable)"), toughness)

    def _weapon_rows(self, weapon: Weapon) -> Iterator[Child]:
        abilities = {each: names.trait_name(each) for each in ("brawl", "melee", "ranged", "magic")}
        used = {**abilities, "": _("Only thrown")}
        yield line(
            _("Used with"),
            Dropdown("forge.ability", used, weapon.ability or "", self._use, width=CONTROL_WIDTH),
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
            "forge",
            weapon,
            change,
            labels | {"kg": _("Weight in kg")},
            option_label=sizes.__getitem__,
        )

    def _accuracy(self, weapon: Weapon) -> Iterator[Widget]:
        accuracy = weapon.accuracy
        if isinstance(accuracy, int):
            yield line(
                _("Accuracy"),
                NumberField(
                    "forge.accuracy", accuracy, -_MOST, _MOST, partial(self._set, "accuracy")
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
            yield line(
                band,
                NumberField(
                    f"forge.accuracy.{index}", value, -_MOST, _MOST, partial(change, index)
                ),
            )

    def _use(self, ability: Any) -> None:
        """The other fields follow, so that the weapon makes sense."""
        weapon = self.gear
        assert isinstance(weapon, Weapon)
        best = weapon.accuracy if isinstance(weapon.accuracy, int) else max(weapon.accuracy)
        self.gear = replace(
            weapon,
            ability=ability or None,
            accuracy=(best,) * 4 if ability == "ranged" else best,
            size=("medium" if weapon.size == "object" else weapon.size) if ability else "object",
            range=(weapon.range or _USUAL_RANGE) if ability in ("ranged", "magic") else 0,
        )

    def _make(self) -> None:
        bench, gear, name = self.bench, self.gear, self.name.strip()
        if self._is_new:
            gear = replace(gear, id=id_for(name, bench.state.armoury.ids()), name=name)
        refusal = bench.session.battle.check(Define.of(gear))
        self.problem = _("Give it a name") if not name else say(refusal) if refusal else ""
        if self.keep and not self.problem:
            try:
                save_own_gear(gear)
            except BadInput as error:
                self.problem = explain(error)
        if self.problem:
            return
        self.close()
        bench.edit(Define.of(gear))
        if self._is_new:
            self.give(gear)
