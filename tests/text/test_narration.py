import re
from random import Random

import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.charge import Charge
from game.battle.actions.disarm import Disarm
from game.battle.actions.grapple import Grapple
from game.battle.actions.shove import Shove
from game.battle.actions.slam import Slam
from game.battle.actions.throw import Throw
from game.battle.battle import Battle, Beat
from game.battle.commands.command import command_from
from game.battle.edits.edit import Edited
from game.battle.state.statuses import Status
from game.model.message import message
from game.model.traits import CustomCounter
from game.text import names
from game.text.catalog import languages, set_language
from game.text.narration import narrate, trace
from game.text.outcomes import possibilities
from game.text.rulebook import rulebook
from tests.staging import setup_of, staged


def logged(battle, command):
    return narrate(battle.play_in_beats(command))


def main_lines(lines):
    return [line.text for line in lines if line.weight != "minor"]


def reasons(lines):
    return {why.text: str(why.citation) for line in lines for why in line.why}


def phrases(battle, command):
    return {each.phrase: each.chance for each in possibilities(battle.forecast(command))}


def test_a_shove_is_a_few_short_lines():
    lines = logged(staged("AB..#"), Shove(target="B", rolls={"attack": 7, "damage": 5}))
    assert main_lines(lines) == [
        "A shoves B (withering)",
        "Hit: 7 successes against Defence 5",
        "Damage 2 (5 successes, halved)",
        "B: Initiative 8 → 6",
        "A: Initiative 10 → 13",
        "B is hurled 4 m",
        "B is staggered",
    ]


def test_the_explanation_has_every_term_the_dice_and_their_rules():
    faces = (10, 9, 8, 7, 7, 6, 5, 4, 3, 2)
    battle = staged("AB", B={"statuses": ("prone",)})
    lines = logged(
        battle, PlainAttack(target="B", react="none", rolls={"attack": faces, "damage": 1})
    )
    assert {
        "A, Attack: 10 dice = Dexterity 4 + Melee 4 + sword 2": "4.1, source rule",
        "10, 9, 8, 7, 7, 6, 5, 4, 3, 2 → 6 successes, fixed beforehand": "1.1, tabletop rule",
        "Defence 3 = Parry 4 + sword 1 − Prone 2": "2.5, source rule",
        "Parry 4 = (Dexterity 4 + Melee 4) / 2": "2.3, source rule",
        "Prone −2": "8.4, our ruling",
        "A, Damage: 9 dice = Strength 3 + sword 9 + extra successes 3 − Soak 6": "4.1, source rule",
        "Soak 6 = Stamina 3 + leather 3": "2.6, tabletop rule",
    }.items() <= reasons(lines).items()
    (attack,) = next(line.rolls for line in lines if line.rolls)
    assert [die.worth for die in attack.dice] == [2, 1, 1, 1, 1, 0, 0, 0, 0, 0]


def test_the_minimum_and_hardness_explain_small_damage():
    def hit(kind):
        battle = staged("AB", A={"initiative": 7}, B={"initiative": 3, **ARMOURED})
        return logged(battle, PlainAttack(target="B", kind=kind, rolls={"attack": 6}))

    assert "up to the weapon's minimum +5" in reasons(hit("withering"))
    assert "No damage: Hardness 7 stops 7 dice" in main_lines(hit("decisive"))


ARMOURED = {"armour": "runemail", "stamina": 9}


def test_a_clash_shows_both_rolls_and_its_bonus():
    battle = staged("AB", B={"initiative": 10, "wits": 1})
    rolls = {"attack": 2, "clash": 5, "damage": 4}
    lines = main_lines(logged(battle, PlainAttack(target="B", react="clash", rolls=rolls)))
    assert "B wins the clash, 5 to 2" in lines
    assert "Damage 7 (4 successes, +3 for the clash)" in lines


def test_an_edit_is_logged_in_its_own_words():
    (line,) = narrate([Beat(Edited(message("battle_over")), staged("AB").state())])
    assert line.text == "The battle is over"


def test_a_shove_at_the_edge_either_stops_or_crashes_and_falls():
    battle, shove = staged("AB._", B={"initiative": 2}), Shove(target="B")
    found = phrases(battle, shove)
    assert set(found) == {"miss", "stops at the edge", "crashes and falls into the chasm"}
    assert found["crashes and falls into the chasm"] == pytest.approx(battle.forecast(shove).out)


def test_where_an_item_lands_does_not_hide_how_the_roll_went():
    lost = "sword lands in the water and is lost"
    assert set(phrases(staged("AB...~"), Disarm(target="B"))) == {"miss", lost}
    thrown = phrases(staged("A.B", B={"terrain": "~"}), Throw(target="B"))
    assert {f"miss; {lost}", f"hit; {lost}"} <= set(thrown)


def test_a_certain_effect_is_mentioned_but_not_the_price_of_attacking():
    assert set(phrases(staged("A.....B"), Charge(target="B"))) == {"miss", "hit", "crashes"}
    battle = staged("AB")
    battle.play(Grapple(target="B", rolls={"attack": 9, "gambit": 3, "control": 4, "resist": 1}))
    assert set(phrases(battle, Slam())) == {"falls Prone", "crashes and falls Prone"}


@pytest.mark.parametrize("language", languages())
def test_random_battles_are_logged_with_no_raw_code_and_cite_real_rules(language):
    set_language(language)
    setup = setup_of(
        "_.~..*^. .AB._.#. ..CD=... .^.....~",
        items=[("barrel", (2, 0))],
        A={"initiative": None},
        C={"flies": True, "weapon": "bow", "carries": ("dagger",)},
        D={"mount": "griffin", "armour": "runemail"},
    )
    lines, said = [], []
    for seed in range(6):
        battle, rng = Battle(setup.initial_state(seed)), Random(seed)
        lines += logged(battle, setup.opening())
        while not battle.result and len(lines) < 200 * (seed + 1):
            legal = battle.legal()
            do = rng.choice(sorted({command.do for command in legal}))
            command = rng.choice([command for command in legal if command.do == do])
            said += phrases(battle, command)
            lines += logged(battle, command)
    assert [
        text for text in (*trace(lines), *said) if re.search(r"[a-z][._][a-z]|[{}]", text)
    ] == []
    book = rulebook(language)
    for cited in {why.citation for line in lines for why in line.why if why.citation}:
        assert cited.origin in [s.text for s in book[cited.rule].spans if s.style == "mark"], cited


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        ({"do": "set", "fighter": "A", "wounds": 1}, ["A is changed: wounds from 0 to 1"]),
        (
            {"do": "set", "fighter": "A", "counters": [{"name": "", "value": 7}]},
            ["A is changed: counter from 10 to 7"],
        ),
        (
            {"do": "status", "fighter": "A", "status": "clipped"},
            ["A gets the status “Clipped” until it is lifted"],
        ),
        (
            {"do": "goals", "goals": [{"kind": "protect", "fighter": "A"}]},
            ["The goals change", "Put every enemy out of the fight", "Red: Keep A in the fight"],
        ),
        ({"do": "invent", "statuses": [{"id": "dizzy", "name": "Dizzy"}]}, []),
        (
            {"do": "attack", "target": "B", "rolls": {"attack": 1}, "bonus": {"attack": 2}},
            ["A attacks B (withering)", "Miss: 1 success (with 2 bonus dice) against Defence 5"],
        ),
    ],
)
def test_the_log_shows_what_a_game_master_did_and_no_bookkeeping(step, shown):
    lines = logged(staged("AB", A={"counters": (CustomCounter("", 10),)}), command_from(step))
    assert [line.text for line in lines if line.weight != "minor"] == shown


def test_a_status_is_told_with_the_duration_that_it_has():
    state = staged("AB").state()
    assert names.status_end(Status("clipped"), state) == "until it is lifted"
    assert names.status_end(Status("prone"), state) == "until a Main action is spent to Stand"
