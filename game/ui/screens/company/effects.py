"""A fighter's numbers, and what a choice in camp would do to them."""

from collections.abc import Iterator

from game.files.user.company_runs import CompanyRun, Member
from game.model.gear import Armour, Weapon
from game.play.company.camp import CampChoice
from game.play.company.members import Numbers, numbers_of
from game.play.company.tables import camp_setup
from game.text.names import trait_name
from game.text.say import _
from game.ui.kit import Column, Row, Span, Text, Widget, theme


def _labels() -> list[str]:
    """In the order of `Numbers`."""
    return [_("Attack"), _("Damage"), _("Defence"), _("Soak"), _("Move"), _("Health")]


def _figure(before: int, after: int) -> Span:
    if after == before:
        return Span(str(before), theme.TEXT, bold=True)
    return Span(f"{before} → {after}", theme.GOOD if after > before else theme.BAD, bold=True)


def number_grid(now: Numbers, after: Numbers, whole: Numbers) -> Widget:
    """One that wounds or injuries hold down has what it would be beside it."""
    cells = [
        Text(
            f"{label} ",
            _figure(before, then),
            Span(f"/{most}" if most > before == then else "", theme.WARNING),
            style=theme.CAPTION,
            lines=1,
        )
        for label, before, then, most in zip(_labels(), now, after, whole, strict=True)
    ]
    return Row(*(Column(*cells[first::2], gap=0, width=135) for first in range(2)), gap=0)


def effect_of(choice: CampChoice, run: CompanyRun) -> Widget | None:
    """On the numbers of those who are in the company both before and after."""
    after = {each.id: each for each in choice.applied(run).members}
    changed = [(each, after[each.id]) for each in run.members if after.get(each.id, each) != each]
    lines = [(old.name, spans) for old, new in changed if (spans := list(_changes(old, new)))]
    texts = [
        Text(f"{name}: " if len(changed) > 1 else "", *spans[:-1], style=theme.CAPTION)
        for name, spans in lines
    ]
    return Column(*texts, gap=0) if texts else None


def _changes(old: Member, new: Member) -> Iterator[str | Span]:
    def figures(member: Member) -> tuple[int, ...]:
        weapon = camp_setup().armoury.weapons[member.weapon]
        return *numbers_of(member), weapon.minimum, weapon.range, len(member.carries)

    labels = *_labels(), _("Least damage"), _("Range"), _("Spare weapons")
    for label, was, now in zip(labels, figures(old), figures(new), strict=True):
        if was != now:
            yield from (f"{label} ", _figure(was, now), ", ")


def number_line(numbers: Numbers) -> Widget:
    pairs = (f"{label}\N{NO-BREAK SPACE}{n}" for label, n in zip(_labels(), numbers, strict=True))
    return Text(" · ".join(pairs), style=theme.CAPTION)


def gear_facts(item: str) -> Widget:
    """Its own numbers, whoever has it."""
    gear, facts = camp_setup().armoury[item], list[str]()
    if isinstance(gear, Weapon):
        accuracy = gear.accuracy if isinstance(gear.accuracy, int) else max(gear.accuracy)
        facts += [_("Accuracy {n:+}", n=accuracy), _("Damage {n}", n=gear.damage)]
        facts += [_("Parry {n:+}", n=gear.defence)] * bool(gear.defence)
        facts += [_("at least {n} dice of damage through any armour", n=gear.minimum)] * (
            gear.minimum > 1
        )
        facts += [_("shoots {n} m", n=gear.range)] * bool(gear.range)
        facts += [_("used with {ability}", ability=trait_name(gear.ability or ""))]
    elif isinstance(gear, Armour):
        facts += [_("Soak {n:+}", n=gear.soak)]
        facts += [_("hinders by {n}", n=gear.mobility)] * bool(gear.mobility)
    else:
        facts += [_("Move {n} m", n=gear.move), _("waits outside when the fight is indoors")]
    return Text(" · ".join(facts), style=theme.CAPTION)
