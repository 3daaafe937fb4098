"""A fighter's numbers, and what a choice in camp would do to them."""

from collections.abc import Iterator

from game.files.user.company_runs import CompanyRun, Member
from game.play.company.camp import CampChoice
from game.play.company.members import Numbers, numbers_of
from game.play.company.tables import camp_setup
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
    weapons = camp_setup().armoury.weapons
    before = *numbers_of(old), weapons[old.weapon].range, len(old.carries)
    after = *numbers_of(new), weapons[new.weapon].range, len(new.carries)
    labels = *_labels(), _("Range"), _("Spare weapons")
    for label, was, now in zip(labels, before, after, strict=True):
        if was != now:
            yield from (f"{label} ", _figure(was, now), ", ")


def number_line(numbers: Numbers) -> Widget:
    pairs = (f"{label}\N{NO-BREAK SPACE}{n}" for label, n in zip(_labels(), numbers, strict=True))
    return Text(" · ".join(pairs), style=theme.CAPTION)
