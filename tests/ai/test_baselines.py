import pytest

from game.ai.players import choose
from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.actions.hold import Hold
from game.battle.actions.react import React
from tests.ai.turns import blow, capabilities, play_out, turn_of, where
from tests.staging import staged


@pytest.mark.parametrize(
    ("mine", "wounds", "kind"), [(11, 0, "withering"), (12, 0, "decisive"), (9, 6, "decisive")]
)
def test_plain_cashes_in_at_twelve_or_for_the_last_wound(mine, wounds, kind):
    battle = staged("AB", A={"initiative": mine}, B={"wounds": wounds})
    assert turn_of("plain", battle)[0] == PlainAttack(target="B", kind=kind)


def test_plain_withers_when_crashed_even_for_the_last_wound():
    battle = staged("AB", A={"initiative": 0}, B={"initiative": -1, "wounds": 6})
    assert turn_of("plain", battle)[0] == PlainAttack(target="B")


def test_plain_attacks_the_lowest_defence_in_reach_and_no_further():
    battle = staged("BAD...F", D={"dexterity": 2}, F={"dexterity": 0, "melee": 0})
    assert turn_of("plain", battle) == [PlainAttack(target="D"), End()]


def test_plain_stops_as_soon_as_an_enemy_is_in_reach():
    battle = staged("A" + "." * 28 + "B", A={"weapon": "bow"})
    assert capabilities(turn_of("plain", battle)) == ["dash", "attack", "end"]
    assert where(battle, "A") == (5, 0)


def test_plain_goes_for_the_nearest_by_the_way_round():
    battle = staged("D....A#B ......#. ......#. ......#. ........")
    assert blow(turn_of("plain", battle)).target == "D"


def test_plain_splits_its_move_to_turn_a_corner():
    battle = staged("A## .## ..B", A={"athletics": 4})
    assert capabilities(turn_of("plain", battle)) == ["dash", "attack", "end"]
    battle = staged("A### .### ...B", A={"athletics": 4})
    assert capabilities(turn_of("plain", battle)) == ["dash", "dash", "attack", "end"]


def test_plain_walks_round_a_fire_but_through_it_if_it_must():
    battle = staged("A.^.B ..^.. .....")
    turn_of("plain", battle)
    assert battle.state()["A"].health.wounds == 0
    assert blow(turn_of("plain", staged("A.^.B")))


@pytest.mark.parametrize(
    ("drawing", "changes"),
    [
        ("A.#...#.. .##.#.#.. ....#...B", {}),
        ("A.#....B ..#..... ..####.. ........", {"A": {"weapon": "bow"}, "B": {"weapon": "bow"}}),
        ("A..___..B", {"A": {"flies": True}}),
        ("A..#..B", {"A": {"flies": True}}),
        ("A.......B", {"A": {"flies": True, "height": "high"}}),
        ("A....B", {"A": {"flies": True}, "B": {"flies": True, "height": "high", "weapon": "bow"}}),
    ],
)
def test_plain_is_never_stuck(drawing, changes):
    battle = staged(drawing, **changes)
    while not (attack := blow(turn_of("plain", battle))):
        battle.play(End())
        assert battle.state().order.round < 10
    assert attack.target == "B"


def test_plain_stands_escapes_and_picks_up_a_weapon():
    assert capabilities(turn_of("plain", staged("AB", A={"statuses": ("prone",)}))) == [
        "stand",
        "end",
    ]
    unarmed = staged("AB", A={"weapon": "unarmed"}, items=[("sword", (0, 0))])
    assert capabilities(turn_of("plain", unarmed)) == ["equip", "attack", "end"]
    held = staged("AB")
    held.play(Hold(target="B", rolls={"attack": 9}))
    held.play(End())
    assert capabilities(turn_of("plain", held)) == ["escape", "attack", "end"]


@pytest.mark.parametrize(("score", "answer"), [(5, "clash"), (12, "clash-decisive")])
def test_plain_clashes_whenever_it_may(score, answer):
    battle = staged("AB", A={"initiative": score, "wits": 9}, B={"initiative": score})
    battle.play(PlainAttack(target="B"))
    assert choose("plain", battle.state(), 0) == React(answer=answer)
    assert choose("plain", battle.state(), 0, frozenset({"clash"})) == React()


def test_random_tries_every_legal_action():
    battle = staged(".AB.")
    chosen = {choose("random", battle.state(), seed).do for seed in range(200)}
    assert chosen == {command.do for command in battle.legal()}


def test_the_baselines_finish_a_battle():
    battle = staged("A..^.B C.__.D", seed=3)
    play_out(battle, {"red": "plain", "blue": "random"})
    assert battle.result.winner == "red"
