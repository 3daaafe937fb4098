"""One of the company in camp: its numbers, gear, hurts and techniques."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.files.user.company_runs import Member
from game.model.techniques import Technique
from game.play.company.battles import death_chance
from game.play.company.camp import Assign, Cure, Dismiss, HandOver, Learn, Stow, Tend
from game.play.company.members import (
    gear_of,
    lessons_due,
    lessons_offered,
    numbers_of,
    profile_of_member,
    role_of,
)
from game.play.company.tables import camp_setup, tables
from game.text.say import _, capitalised, sanitised, translate_name
from game.ui.kit import (
    Button,
    Child,
    Column,
    ConfirmDialog,
    Dropdown,
    Flow,
    Panel,
    Row,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.panels.technique_text import name_of, technique_line
from game.ui.screens.common.profile_widgets import own_techniques
from game.ui.screens.company.choices import Camp, Offer, OffersDialog, opener, priced_button
from game.ui.screens.company.effects import gear_facts, number_grid
from game.ui.screens.company.page import injury_name, item_name, member_figure


def member_card(camp: Camp, member: Member, previewed: Member) -> Widget:
    whole = numbers_of(replace(member, wounds=0, injuries=()))
    names = Column(
        Text(sanitised(member.name), style=theme.HEADING, lines=1),
        Text(translate_name(role_of(member).name), style=theme.CAPTION, lines=1),
        _renown(member),
        gap=0,
        grow=1,
    )
    return Panel(
        Row(member_figure(previewed, 76), names, _dismiss_button(camp, member), align="start"),
        number_grid(numbers_of(member), numbers_of(previewed), whole),
        _mortality(member),
        Flow(*_gear_buttons(camp, member), gap=theme.S),
        _techniques_button(camp, member),
        _lesson_button(camp, member),
        *_hurts(camp, member),
        _player_chooser(camp, member),
        gap=6,
        padding=10,
        id=f"member.{member.id}",
    )


def _renown(member: Member) -> Widget:
    wanted = next((each for each in tables().renown if each > member.renown), None)
    words = _("Renown {n}", n=member.renown) + (f"/{wanted}" if wanted else "")
    tip = _(
        "A fighter gains 1 for each enemy that it puts out, and more by ending a risky contract on"
        " its feet. At {steps} it learns a technique.",
        steps=list(tables().renown),
    )
    return Text(Span(words, theme.GOLD, icon="star"), style=theme.SMALL, tooltip=tip)


def _dismiss_button(camp: Camp, member: Member) -> Child:
    """Only to make room for a recruit."""
    if len(camp.run.members) < tables().largest:
        return None
    title = _("Let {fighter} go?", fighter=member.name)
    text = _("This makes room for a recruit. A fighter leaves for good, with all its gear.")
    dismiss = partial(camp.choose, Dismiss(member.id))
    return Button(
        f"dismiss.{member.id}",
        "",
        lambda: camp.window.push(ConfirmDialog(title, text, _("Let go"), dismiss, danger=True)),
        icon="account_minus_outline",
        variant="quiet",
        padding=theme.S,
        tooltip=title,
    )


def _gear_buttons(camp: Camp, member: Member) -> Iterator[Widget]:
    others = [each for each in camp.run.members if each.id != member.id]
    for item, count in Counter(gear_of(member)).items():
        offers = [
            Offer(_("Give it to {fighter}", fighter=each.name), HandOver(member.id, item, each.id))
            for each in others
        ]
        offers.append(Offer(_("Put it in the wagon"), Stow(member.id, item)))
        label = capitalised(item_name(item))
        yield Button(
            f"gear.{member.id}.{item}",
            Text(f"{label} ×{count}" if count > 1 else label, style=theme.SMALL),
            opener(camp, label, offers, gear_facts(item)),
            tooltip=partial(gear_facts, item),
            padding=(theme.M, theme.XS),
        )


def _techniques_button(camp: Camp, member: Member) -> Widget:
    known = own_techniques(profile_of_member(member), camp_setup())
    rules = partial(_rules_of, known)
    return Button(
        f"techniques.{member.id}",
        Flow(
            *(Text(name_of(each, bold=False), style=theme.SMALL) for each in known),
            gap=theme.M,
            grow=1,
        ),
        lambda: camp.window.push(OffersDialog(camp, _("Techniques"), [], rules())),
        variant="quiet",
        padding=theme.XS,
        tooltip=rules,
    )


def _rules_of(techniques: list[Technique]) -> Widget:
    known = camp_setup().repertoire
    return Column(*(technique_line(each, known) for each in techniques), gap=theme.S)


def _lesson_button(camp: Camp, member: Member) -> Child:
    if lessons_due(member) <= 0:
        return None
    known = camp_setup().repertoire
    offers = [
        Offer(technique_line(known.techniques[key], known), Learn(member.id, key))
        for key in lessons_offered(member, camp.run.seed)
    ]
    show = opener(camp, _("What does {fighter} learn?", fighter=member.name), offers)
    return Button(
        f"learn.{member.id}", _("Learn a technique"), show, icon="school", variant="primary"
    )


def _hurts(camp: Camp, member: Member) -> Iterator[Widget]:
    if member.wounds:
        tend = Tend.affordable(camp.run, member)
        words = _("Tend {n:wound|wounds}", n=tend.wounds)
        if tend.wounds < member.wounds:
            words = _("Tend {n} of {all:wound|wounds}", n=tend.wounds, all=member.wounds)
        yield priced_button(camp, f"tend.{member.id}", Span(words, icon="bandage"), tend)
    for injury in member.injuries:
        label = Span(_("Cure: {injury}", injury=injury_name(injury)), theme.WARNING, icon="bone")
        yield priced_button(camp, f"cure.{member.id}.{injury}", label, Cure(member.id, injury))


def _mortality(member: Member) -> Widget:
    odds = _("If put out: {chance:%} to die", chance=death_chance(member, won=True))
    tip = _(
        "In a battle that you win. In one that you lose or leave it is {chance:%}, and whoever goes"
        " into a chasm is always gone. Each injury makes it likelier.",
        chance=death_chance(member, won=False),
    )
    colour = theme.WARNING if member.injuries else None
    return Text(Span(odds, colour, icon="grave-stone"), style=theme.CAPTION, tooltip=tip)


def _player_chooser(camp: Camp, member: Member) -> Child:
    friends = {name: sanitised(name) for name in camp.run.friends}
    return bool(friends) and Dropdown(
        f"player.{member.id}",
        friends,
        member.player,
        lambda name: camp.choose(Assign(member.id, name)),
        tooltip=_("Who plays {fighter}", fighter=member.name),
    )
