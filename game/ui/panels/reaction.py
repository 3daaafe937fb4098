"""The prompt for the target of an attack: each answer with its odds."""

from functools import partial

from game.battle.actions.react import CLASHES, React, attack_of
from game.play.match.standing_orders import HitChances
from game.text import names
from game.text.citations import reaction_citation
from game.text.outcomes import is_possible
from game.text.say import _
from game.text.techniques import technique_rule
from game.ui.board.picking.picker import Picker
from game.ui.kit import (
    Button,
    Cached,
    Child,
    Column,
    Row,
    Scroll,
    Span,
    Text,
    Widget,
    theme,
)
from game.ui.panels.breakdown import outcome_list
from game.ui.panels.explain import ShowRule, rule_link
from game.ui.panels.fighter_widgets import emblem, name_span


def reaction_panel(
    picker: Picker, player: str, show_rule: ShowRule, footer: Child = None
) -> Widget:
    """`player` is what to call whoever decides. The answers' keys are 1, 2, 3..."""
    state = picker.planner.state
    asked = state.pending
    assert asked
    answers = [React(bonus=picker.bonus)]
    answers += (React(answer=offer, bonus=picker.bonus) for offer in asked.offers)
    action = attack_of(asked)
    attack = names.command_name(action, state)
    technique = state.repertoire.techniques.get(action.action_id)
    heading = Text(_("{player}: how do you answer?", player=player), style=theme.STRONG, grow=1)
    buttons = (
        Cached((picker.planner, answer), partial(_answer, picker, answer, index + 1, show_rule))
        for index, answer in enumerate(answers)
    )
    return Scroll(
        "reaction",
        Row(emblem(state, state[asked.target].identity.side, 22), heading),
        Text(
            name_span(state, asked.attacker),
            " → ",
            name_span(state, asked.target),
            f": {attack}",
            style=theme.SMALL,
        ),
        technique is not None
        and Text(technique_rule(technique, state.repertoire), style=theme.CAPTION),
        *buttons,
        footer,
        gap=6,
    )


def _answer(picker: Picker, answer: React, key: int, show_rule: ShowRule) -> Widget:
    forecast = picker.planner.plan([answer]).forecast
    assert forecast and forecast.target and forecast.by
    hit_chances, mine, rules = HitChances.of(forecast), forecast.target, forecast.before.rules
    if answer.answer in CLASHES:
        odds = _(
            "You win {won:%}, lose {lost:%}", won=hit_chances.target, lost=hit_chances.attacker
        )
    else:
        odds = _("You are hit {chance:%}", chance=hit_chances.attacker)
    theirs = forecast.by
    foe = names.fighter_name(forecast.before, theirs)
    crashes = forecast.chance(lambda branch: branch.crashes(theirs))
    puts_out = forecast.chance(lambda branch: branch.puts_out(theirs))
    risks = [
        (_("you crash {chance:%}", chance=forecast.crash), forecast.crash, theme.BAD),
        (_("you are out {chance:%}", chance=forecast.out), forecast.out, theme.BAD),
        (_("{foe} crashes {chance:%}", foe=foe, chance=crashes), crashes, theme.GOOD),
        (_("{foe} is out {chance:%}", foe=foe, chance=puts_out), puts_out, theme.GOOD),
    ]
    spans = [Span(words, color) for words, chance, color in risks if is_possible(chance)]
    assert forecast.before.pending
    if not attack_of(forecast.before.pending).plain:
        spans.insert(0, Span(_("takes effect {chance:%}", chance=forecast.effect), theme.WARNING))
    yours, its = forecast.swing(mine), forecast.swing(theirs)
    swing = _("Initiative: you {mine:+.1f}, {foe} {theirs:+.1f}", mine=yours, foe=foe, theirs=its)
    spaced = [part for span in spans for part in (" · ", span)][1:]
    spends_main = answer.answer in (*CLASHES, "stand")
    return Button(
        f"answer.{answer.answer}",
        Column(
            Text(names.reaction_name(answer.answer), style=theme.STRONG, color=theme.GOLD),
            Text(odds),
            spends_main and Text(_("Spends your Main action"), style=theme.CAPTION),
            max(abs(yours), abs(its)) >= 0.05 and Text(swing, style=theme.CAPTION),
            bool(spaced) and Text(*spaced, style=theme.CAPTION),
            gap=0,
        ),
        partial(picker.play, [answer]),
        hotkey=str(key),
        on_hover=lambda on: picker.suggest([answer] if on else []),
        tooltip=lambda: Column(
            Text(names.reaction_rule(answer.answer, rules), style=theme.SMALL),
            outcome_list(forecast),
            rule_link(reaction_citation(answer.answer), show_rule),
        ),
    )
