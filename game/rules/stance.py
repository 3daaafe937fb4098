"""The numbers that follow from a fighter's traits, gear and wounds."""

from functools import cached_property

from msgspec import Struct

from game.model.gear import Armour, Mount, Weapon
from game.model.ruleset import Ruleset
from game.model.sections import FighterRules
from game.model.terms import Sum, Term, halved, summed
from game.model.traits import ALWAYS, MOUNTED, UNARMOURED, Ability, Attribute, FreeSpecialty, Traits


class Stance(Struct, frozen=True, dict=True):
    """A fighter as the rules see it. `weapon` is the one in use, else the one wielded."""

    rules: Ruleset
    traits: Traits
    weapon: Weapon
    armour: Armour | None = None
    armour_broken: bool = False
    mount: Mount | None = None
    wounds: int = 0

    def attribute(self, attribute: Attribute) -> Term:
        return Term(getattr(self.traits, attribute), attribute)

    def ability(self, ability: Ability) -> tuple[Term, ...]:
        """The rating, and one specialty if any applies. Brawl may be Martial Arts instead."""
        if ability == "brawl":
            return max(self._rating("brawl"), self._rating("martial_arts"), key=_total)
        return self._rating(ability)

    def best_of(self, *abilities: Ability) -> tuple[Term, ...]:
        return max((self.ability(ability) for ability in abilities), key=_total)

    def _rating(self, ability: Ability) -> tuple[Term, ...]:
        rating = Term(getattr(self.traits, ability), ability)
        for each in self.traits.specialties_in(ability):
            if isinstance(each, FreeSpecialty):
                if each.on:
                    bonus = self.rules[FighterRules].specialty
                    return rating, Term(bonus, "free_specialty", each.when)
            elif self._meets(each):
                return rating, Term(self.rules[FighterRules].specialty, "specialty")
        return (rating,)

    def _meets(self, condition: str) -> bool:
        return (
            condition in (ALWAYS, self.weapon.id)
            or (condition == UNARMOURED and self.armour is None)
            or (condition == MOUNTED and self.mount is not None)
        )

    @cached_property
    def track(self) -> tuple[int, ...]:
        own = self.traits.health
        return self.rules[FighterRules].health if own is None else own

    @property
    def wounds_to_out(self) -> int:
        return len(self.track) + 1 - self.wounds

    @cached_property
    def wound_penalty(self) -> Term:
        """The last box that a wound has filled."""
        filled = self.track[: self.wounds] if self.wounds else ()
        return Term(-filled[-1] if filled else 0, "wounds")

    @cached_property
    def parry(self) -> Sum | None:
        weapon = self.weapon
        if weapon.ability is None or not weapon.is_close:
            return None
        return summed(
            halved("parry", self.attribute("dexterity"), *self.ability(weapon.ability)),
            Term(weapon.defence, "weapon_defence", weapon.name),
            Term(self.traits.modifiers.parry, "innate_defence"),
        )

    @cached_property
    def evasion(self) -> Sum:
        return summed(
            halved("evasion", self.attribute("dexterity"), *self.ability("dodge")),
            self._mobility,
            Term(self.traits.modifiers.evasion, "innate_defence"),
        )

    @cached_property
    def best_defence(self) -> Sum:
        """Parry or Evasion, whichever is higher, before what modifies both."""
        parry, evasion = self.parry, self.evasion
        return parry if parry is not None and parry.value >= evasion.value else evasion

    @cached_property
    def soak(self) -> Sum:
        own = summed(self.attribute("stamina"), Term(self.traits.natural_soak, "natural_soak"))
        if self.armour is None or self.armour_broken:
            return own
        return own.plus(Term(self.armour.soak, "armour", self.armour.name))

    @property
    def hardness(self) -> int:
        worn = 0 if self.armour is None or self.armour_broken else self.armour.hardness
        return max(worn, self.traits.hardness)

    @cached_property
    def move(self) -> Sum:
        if self.mount is not None:
            return summed(Term(self.mount.move, "mount_move", self.mount.name))
        return summed(
            Term(self.rules[FighterRules].move, "base_move"),
            self.attribute("dexterity"),
            *self.ability("athletics"),
            self._mobility,
        )

    @cached_property
    def jump(self) -> int:
        leap = halved("jump", self.attribute("strength"), *self.ability("athletics"))
        return max(leap.value, self.rules[FighterRules].jump)

    @cached_property
    def throw(self) -> int:
        arm = self.rules[FighterRules].throw * self.traits.strength
        return arm + _total(self.ability("athletics"))

    @property
    def lift(self) -> int:
        return self.rules[FighterRules].lift * self.traits.strength

    @cached_property
    def alertness(self) -> Sum:
        """Wits + Awareness, which joins the battle, breaks ties and spots the hidden."""
        return summed(self.attribute("wits"), *self.ability("awareness"))

    @property
    def has_wings(self) -> bool:
        """A rider's own wings do not count."""
        return self.traits.flies if self.mount is None else self.mount.flies

    @property
    def _mobility(self) -> Term:
        if self.armour is None:
            return Term(0, "mobility")
        return Term(-self.armour.mobility, "mobility", self.armour.name)


def _total(terms: tuple[Term, ...]) -> int:
    return sum([term.value for term in terms])
