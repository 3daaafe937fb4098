import re
from random import Random

import pytest

from game.battle.commands.command import command_from
from game.battle.state.goals import Goal
from game.model.traits import CustomCounter, FreeSpecialty
from game.play.match.match import Match, MatchInfo
from game.play.match.saving import load_match
from game.play.post.excerpts import rounds_of
from game.play.post.text import post_lines, post_text
from game.text.catalog import set_language
from tests.battle.playouts import random_command, random_setup, with_random_relief
from tests.battle.techniques.inventing import with_random_techniques
from tests.play.matches import comeback, match_from, played, staged_match, with_corrected_rule

NAMES = {"A": {"name": "Livia"}, "B": {"name": "Ogre"}}


def after(drawing, *steps, **changes):
    match = staged_match(drawing, **NAMES | changes)
    for step in steps:
        match.play(command_from({"do": step} if isinstance(step, str) else step))
    return match


def rounds(match):
    return rounds_of(match.history, match.state, match.info)


def last_turn(match, faces=False):
    return post_lines(list(rounds(match).values())[-1].last_turn(), faces)


def blow(do="attack", target="B", attack=7, damage=2, **more):
    rolls = {"attack": attack, "damage": damage}
    return {"do": do, "target": target, "rolls": rolls, "table": True} | more


def dash(x, y=0):
    return {"do": "dash", "to": [x, y]}


def test_a_turn_is_one_line_with_its_dashes_as_one_move_and_then_who_is_next():
    match = after("A..B....", dash(1), dash(2), blow("shove"), "end")
    assert last_turn(match) == [
        "Trial, round 1",
        "Livia moves 4 m and shoves Ogre: 7 successes against Defence 5, hit, damage 1. Ogre is"
        " hurled 8 m and is staggered. Initiative: Livia from 10 to 12, Ogre from 8 to 7.",
        "Next is Ogre, at Initiative 7.",
    ]


def test_in_italian_a_common_noun_has_its_article():
    set_language("it")
    _heading, turn, following = last_turn(after("AB....", blow("shove"), "end"))
    assert turn.startswith("Livia spintona l'Ogre: 7 successi contro Difesa 5, a segno")
    assert "L'Ogre vola indietro di 8 m e barcolla." in turn
    assert following == "Tocca all'Ogre, con Iniziativa 7."


def test_crash_wounds_and_the_end_are_told_and_bookkeeping_is_not():
    first, second = (post_text(each) for each in rounds(comeback()).values())
    assert "A crashes! Initiative: A from 12 to 0, B from 7 to 25 with a Break." in first
    assert first.endswith("Round 2 begins. Next is B, at Initiative 25. Then: A.")
    assert "Onslaught" not in first
    assert "A takes 20 wounds and is out!" in second
    assert second.endswith("Blue wins, with no one left to fight.")


def test_the_dice_are_shown_on_request_and_a_bonus_always():
    faces = [10, 9, 8, 7, 7, 7, 1, 2, 3, 4, 5, 6]
    match = after("AB", blow(attack=faces, bonus={"attack": 2}))
    assert "7 successes (with 2 bonus dice) against Defence 5, hit" in last_turn(match)[1]
    assert "dice) (10, 9, 8, 7, 7, 7, 6, 5, 4, 3, 2, 1) against" in last_turn(match, True)[1]
    assert last_turn(match)[2] == "It is still the turn of Livia. Then: Ogre."


def test_real_dice_are_named_once_and_only_with_the_dice_but_fixed_ones_always():
    match = after("AB", blow(), "end")
    assert "table" not in " ".join(last_turn(match))
    assert [line for line in last_turn(match, True) if "table" in line] == [
        "Dice rolled at the table: Livia."
    ]
    fixed = after("AB", blow(table=False) | {"rolls": {"attack": 7}})
    assert "7 successes (fixed beforehand) against Defence 5, hit, damage" in last_turn(fixed)[1]


def test_a_feint_and_what_follows_it_name_their_fighter_once():
    set_language("it")
    feint = {"do": "feint", "target": "B", "rolls": {"feint": 2, "resist": 1}, "table": True}
    match = after(".AB", feint, blow(), dash(0), B={"name": "Il Divoratore 2"})
    assert last_turn(match)[1].startswith(
        "Livia tenta una finta contro il Divoratore 2: la finta riesce, 2 successi contro 1;"
        " poi attacca il Divoratore 2: 7 successi contro Difesa 3, a segno, danno 2; poi si sposta"
    )
    assert "Il Divoratore 2 da 8 a 6" in last_turn(match)[1]


def test_an_area_names_its_user_once():
    known = '[techniques.t]\nname = "Sweep"\ntarget = "self"\narea = 2\nroll = "attack"'
    match = after(
        "BAD", {"do": "use", "technique": "t"}, known=known, A=NAMES["A"] | {"techniques": ("t",)}
    )
    assert re.match(r"Livia uses Sweep\. Against Ogre: [^.]*; against D: ", last_turn(match)[1])


def test_a_ticked_specialty_is_told_beside_what_it_added_to():
    ticked = {"specialties": {"melee": FreeSpecialty("giants", on=True)}}
    match = after("AB", blow(), A=NAMES["A"] | ticked)
    assert "7 successes (with the specialty “giants”) against Defence 5" in last_turn(match)[1]


def test_the_queue_says_how_many_it_leaves_out():
    assert last_turn(after("AB.CDEFGHIJ", blow()))[-1].endswith(" and 3 more.")


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ({"do": "place", "fighter": "B", "at": [4, 0]}, "Ogre is now at (4, 0)."),
        ({"do": "status", "fighter": "B", "status": "prone"}, "Ogre falls Prone."),
        (
            {"do": "status", "fighter": "B", "status": "clipped"},
            "Ogre gets the status “Clipped” until it is lifted.",
        ),
        (
            {
                "do": "status",
                "fighter": "B",
                "status": "clipped",
                "ends": {"when": "until", "whose": "A"},
            },
            "Ogre gets the status “Clipped” until Livia's next turn.",
        ),
        (
            {"do": "set", "fighter": "C", "counters": [{"name": "", "value": 7}]},
            "C spends 3 points (7 left).",
        ),
        ({"do": "ally", "side": "green", "other": "blue"}, "Blue and Green now fight together."),
        (
            {"do": "goals", "goals": [{"kind": "protect", "fighter": "A"}]},
            "New goal for Red: keep Livia in the fight.",
        ),
    ],
)
def test_an_edit_is_told_with_its_particulars(edit, told):
    third = {"side": "green", "counters": (CustomCounter("", 10),)}
    assert last_turn(after("AB.C.", blow(), edit, C=third))[2] == told


def test_allies_hold_the_ground_together_and_a_lost_ward_is_named():
    goals = [Goal("hold", squares=((3, 0),), rounds=2), Goal("protect", "red", fighter="A")]
    ally = {"do": "ally", "side": "green", "other": "blue"}
    sides = {"C": {"side": "green"}, "D": {"side": "red"}}
    match = after("AB.C.D", ally, *["end"] * 4, goals=goals, **sides)
    assert "The team of Blue + Green holds the ground: 1 of 2." in post_text(rounds(match)[1])
    for step in ({"do": "end"}, blow(target="A", damage=30, kind="decisive")):
        match.play(command_from(step))
    assert last_turn(match)[-1].endswith("wins: Livia, who had to be protected, is out.")


def test_a_charge_runs_before_it_strikes():
    turn = last_turn(after("A.....B", blow("charge")))[1]
    assert turn.startswith("Livia moves 10 m and charges Ogre: 7 successes")


def test_an_attack_waits_for_its_answer_and_a_clash_stays_in_the_attackers_turn():
    match = after("AB", blow(), B={"name": "Ogre", "initiative": 10, "wits": 1})
    assert last_turn(match)[1:] == ["Livia attacks Ogre.", "Ogre must answer the attack of Livia."]
    match.play(command_from({"do": "react", "with": "clash", "rolls": {"clash": 3}, "table": True}))
    _heading, turn, _next = last_turn(match)
    assert "Ogre clashes (withering): 7 successes against 3, Livia wins the clash, damage" in turn


def test_a_turn_that_is_only_ended_says_so_after_the_last_in_which_something_was_done():
    _heading, done, idle, _next = last_turn(after("AB", blow(), "end", "end"))
    assert (done[:18], idle) == ("Livia attacks Ogre", "Ogre does nothing.")


def test_edits_are_told_by_what_came_of_them():
    def motes(value):
        return {"do": "set", "fighter": "A", "counters": [{"name": "motes", "value": value}]}

    match = after(
        "AB.C..",
        motes(9),
        blow(),
        *map(motes, (8, 7, 6)),
        {"do": "set", "fighter": "B", "name": "Grumo", "wounds": 2, "traits": {"strength": 9}},
        {"do": "set", "fighter": "B", "initiative": 1},
        {"do": "remove", "fighter": "C"},
        {"do": "add", "id": "wolf", "name": "Wolf", "side": "green", "at": [5, 0]},
        {"do": "resize", "width": 9, "height": 2},
        {"do": "seed", "seed": 5},
    )
    _heading, attack, edits, _next = last_turn(match)
    assert attack.startswith("Livia attacks Ogre")
    assert edits == (
        "Livia spends 3 motes (6 left). Ogre is now called Grumo. Grumo takes 2 wounds."
        " C leaves the fight. Wolf joins the battle at Initiative 3 (Green)."
        " The ground has changed. Initiative: Grumo from 6 to 1."
    )


def test_an_edit_after_a_round_does_not_take_the_place_of_its_last_turn():
    match = after("AB", "end", blow(target="A"), "end", {"do": "set", "fighter": "A", "wounds": 1})
    assert list(rounds(match)) == [1]
    assert [line[:13] for line in last_turn(match)[1:3]] == ["Ogre attacks ", "Livia takes 1"]


def test_with_no_history_it_says_who_is_next():
    match = Match(after("AB").state, {}, MatchInfo(""))
    match.play(command_from({"do": "set", "fighter": "B", "wounds": 1}))
    assert last_turn(match) == [
        "Round 1",
        "Nothing has happened yet.",
        "Next is Livia, at Initiative 10. Then: Ogre.",
    ]


def test_what_cannot_be_replayed_is_summed_up():
    match = load_match(with_corrected_rule(played("duel")))
    *_earlier, gap, changes, result = last_turn(match)
    assert "cannot be replayed" in gap
    assert "is out!" in changes
    assert " wins" in result


def test_no_word_of_a_user_reaches_the_chat_as_markup_or_as_a_line_of_its_own():
    known = '[techniques.t]\nname = "~~t~~"\ntarget = "self"\neffects = [{ initiative = 1 }]'
    match = after(
        "AB",
        {"do": "use", "technique": "t"},
        title="# @everyone",
        known=known,
        A={"name": "> *A*\nOgre is out!", "techniques": ("t",)},
    )
    heading, turn, _next = post_text(rounds(match)[1]).splitlines()
    assert heading == "\\# @\u200beveryone, round 1"
    assert turn.startswith(r"\> \*A\* Ogre is out! uses \~\~t\~\~")


@pytest.mark.parametrize("language", ["en", "it"])
def test_our_own_words_need_no_escaping_and_every_roll_is_told(language):
    set_language(language)
    for seed in range(10):
        random = Random(seed)
        setup = with_random_techniques(with_random_relief(random_setup(random), random), random)
        match = match_from(setup, seed)
        while not match.state.result and len(match.history) < 50:
            match.play(random_command(match.battle, random))
        for excerpt in rounds(match).values():
            text = post_text(excerpt, faces=True)
            assert text.splitlines() == post_lines(excerpt, faces=True)
            events = (beat.event for ply in excerpt.plies for beat in ply.beats)
            for roll in (event.roll for event in events if hasattr(event, "roll")):
                assert ", ".join(map(str, sorted(roll.faces, reverse=True))) in text
