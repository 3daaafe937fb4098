import pytest
from msgspec.structs import replace

from game.ai.difficulty import NORMAL
from game.ai.players import PLAYERS, choose, plan
from game.ai.search.bot import Bot
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.react import React
from game.battle.actions.shove import Shove
from game.battle.state.components import Seed
from game.battle.state.goals import Goal
from game.board.lines import steps_between
from game.model.traits import Modifiers
from tests.ai.turns import SKILLED, blow, capabilities, play_out, turn_of, where
from tests.staging import staged

both = pytest.mark.parametrize("level", ["normal", "hard"])
NO_TRICKS = frozenset({"trip", "disarm", "shove", "hold", "sunder", "grapple", "throw", "feint"})


@both
@pytest.mark.parametrize(("initiative", "kind"), [(4, "withering"), (22, "decisive")])
def test_it_builds_initiative_and_then_cashes_it_in(level, initiative, kind):
    battle = staged("AB", A={"initiative": initiative, **SKILLED}, B={"initiative": 3})
    assert blow(turn_of(level, battle, NO_TRICKS)).kind == kind


def test_easy_cashes_in_too_soon_and_overlooks_a_feint():
    def first_turn(level, seed=1, banned=NO_TRICKS - {"feint"}):
        return turn_of(level, staged("AB", seed, A={"subterfuge": 8, **SKILLED}), banned)

    def hasty(level):
        turns = (first_turn(level, seed, NO_TRICKS) for seed in range(12))
        return sum(blow(turn).kind == "decisive" for turn in turns)

    assert capabilities(first_turn("easy")) == ["attack", "end"]
    assert hasty("easy") >= 3 > hasty("normal")
    assert capabilities(first_turn("hard"))[0] == "feint"


@both
def test_it_gangs_up_on_the_one_under_onslaught(level):
    battle = staged("BC. .AD", C={"initiative": 9}, B={"initiative": 6}, D={"initiative": 6})
    battle.play(PlainAttack(target="D", rolls={"attack": 0}))
    battle.play(End())
    assert blow(turn_of(level, battle, NO_TRICKS)).target == "D"


@both
def test_it_stops_the_enemy_who_is_about_to_finish_a_crashed_friend(level):
    friend = {"initiative": -3, "wounds": 3}
    battle = staged(
        "CB..A.D",
        A={"initiative": 14, **SKILLED},
        B={"initiative": 13, **SKILLED},
        C=friend,
        D={"initiative": 2, "athletics": 0, "dexterity": 0, "melee": 8},
    )
    assert blow(turn_of(level, battle)).target == "B"


@both
@pytest.mark.parametrize(("edge", "clashes"), [(8, True), (-6, False)])
def test_it_clashes_on_the_odds(level, edge, clashes):
    defender = {"initiative": 8, "modifiers": Modifiers(attack=edge)}
    battle = staged("AB", A={"initiative": 8, "wits": 9}, B=defender)
    battle.play(PlainAttack(target="B"))
    assert (choose(level, battle.state(), 0) != React()) is clashes


@both
def test_it_strikes_and_steps_back_out_of_reach(level):
    slow = {"initiative": 9, "dexterity": 0, "athletics": 0, "melee": 12, "armour": "plate"}
    battle = staged(".........A.B", A={"athletics": 12, "melee": 10}, B=slow)
    assert capabilities(turn_of(level, battle, NO_TRICKS | {"charge"})) == [
        "dash",
        "attack",
        "dash",
        "end",
    ]
    assert steps_between(where(battle, "A"), where(battle, "B")) > 4


@both
def test_an_archer_shoots_and_keeps_its_distance(level):
    battle = staged("." * 12 + "A...B", A={"weapon": "bow", "ranged": 8}, B=SKILLED)
    assert blow(turn_of(level, battle, NO_TRICKS))
    assert steps_between(where(battle, "A"), where(battle, "B")) > 8


@both
def test_it_flies_over_a_chasm(level):
    battle = staged("A.__.B", A={"flies": True, **SKILLED})
    commands = turn_of(level, battle, frozenset({"throw"}))
    assert commands[0].do == "fly" and blow(commands)


@both
def test_it_mounts_a_loose_horse_and_charges(level):
    battle = staged("A" + "." * 30 + "B", items=[("horse", (1, 0))])
    assert "mount" in capabilities(turn_of(level, battle))
    rider = staged("A........B", A={"mount": "horse", **SKILLED}, B={"armour": "plate"})
    assert blow(turn_of(level, rider, NO_TRICKS)).do == "charge"


@both
def test_it_walks_round_a_crashed_enemy_to_shove_it_into_the_chasm(level):
    battle = staged("..A.. ..... ..B._ .....", A=SKILLED, B={"initiative": -2})
    assert blow(turn_of(level, battle)).do == "shove"
    assert battle.result.winner == "red"


@both
def test_it_shoves_a_dying_enemy_into_the_fire(level):
    battle = staged("AB^", A={"initiative": -1, **SKILLED}, B={"initiative": -2, "wounds": 6})
    assert blow(turn_of(level, battle)).do == "shove"


@both
def test_it_keeps_away_from_the_edge(level):
    drawing = "_....... _A.B.... _......."
    battle = staged(drawing, A={"initiative": -1}, B={"initiative": -2, **SKILLED})
    turn_of(level, battle, NO_TRICKS)
    assert set(_chances_of_a_fall(battle)) == {0}


def _chances_of_a_fall(battle):
    """From every Shove that the active fighter could make after at most one dash."""
    for moves in [(), *((dash,) for dash in battle.legal(Dash.built_in))]:
        yield (
            battle.forecast(*moves, Shove(target="A")).out
            if moves or battle.legal(Shove.built_in)
            else 0
        )


@both
def test_it_fetches_its_weapon(level):
    fumbler = {"weapon": "unarmed", "brawl": 0, "melee": 7}
    battle = staged("....AB", A=fumbler, items=[("sword", (0, 0))])
    turn_of(level, battle, NO_TRICKS)
    assert battle.state()["A"].gear.wielded.id == "sword"


@both
def test_it_stands_up_and_leaves_the_fire(level):
    assert "stand" in capabilities(turn_of(level, staged("AB", A={"statuses": ("prone",)})))
    burning = staged(".A. ..B", A={"terrain": "^"})
    turn_of(level, burning)
    assert where(burning, "A") != (1, 0)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_it_finds_its_way_round_walls_without_turning_back(level):
    battle = staged("A.#.....#.. ..#..#..#.. ..#..#..#.. .....#....B", B={"weapon": "unarmed"})
    visited = []
    while not blow(turn_of(level, battle)):
        assert where(battle, "A") not in visited
        visited.append(where(battle, "A"))
        battle.play(End())
    assert len(visited) < 6


@both
def test_a_wrestler_grapples_and_then_uses_its_control(level):
    wrestler = {"initiative": 16, "weapon": "unarmed", "strength": 8, "brawl": 9}
    battle = staged(
        "AB", A=wrestler, B={"armour": "runemail", "strength": 1, "brawl": 0, "melee": 9}
    )
    commands = capabilities(turn_of(level, battle, frozenset({"disarm", "trip"})))
    assert "grapple" in commands
    assert {"savage", "slam", "restrain"} & set(commands)


@both
def test_it_brings_down_a_flyer_and_a_rider(level):
    flyer = {"initiative": -1, "flies": True, "height": "low", "terrain": "_"}
    assert blow(turn_of(level, staged("AB_", A={"initiative": 2, **SKILLED}, B=flyer))).do == "clip"
    rider = staged("AB", A={"initiative": 4, **SKILLED}, B={"initiative": 3, "mount": "horse"})
    assert blow(turn_of(level, rider)).do == "unhorse"


@both
def test_it_plays_by_the_ruleset_that_it_is_given(level):
    def chosen(rules):
        battle = staged("AB#", rules=rules, A={"initiative": 4, **SKILLED}, B={"initiative": 3})
        return blow(turn_of(level, battle)).do

    assert chosen({}) != "shove"
    assert chosen({"shove": {"impact": 7}}) == "shove"


@both
def test_it_runs_for_the_way_out(level):
    goal = Goal("escape", "red", ((0, 0),), fighter="A")
    battle = staged("." * 12 + "AB", goals=[goal])
    turn_of(level, battle)
    assert battle.result.reason == "escape"


@both
def test_it_contests_the_ground_that_the_enemy_is_holding(level):
    goal = Goal("hold", squares=((0, 0), (1, 0), (0, 1), (1, 1)), rounds=1)
    battle = staged("B.....AD ........", goals=[goal], D={"initiative": 1, "wounds": 3})
    turn_of(level, battle)
    assert where(battle, "A") in goal.squares


@both
def test_it_strikes_at_the_one_who_must_be_protected(level):
    goal = Goal("protect", "blue", fighter="D")
    battle = staged("BAD", goals=[goal], A={"initiative": 18, **SKILLED}, D={"initiative": 8})
    assert blow(turn_of(level, battle)).target == "D"


@both
def test_two_minds_do_not_stare_at_each_other(level):
    battle = staged("A" + "." * 22 + "B", A=SKILLED, B=SKILLED)
    while not blow(turn_of(level, battle)):
        assert battle.state().order.round < 5


@both
def test_a_ban_is_kept(level):
    battle = staged("AB_", A=SKILLED, B={"initiative": -2})
    assert "shove" not in capabilities(turn_of(level, battle, frozenset({"shove"})))


@pytest.mark.parametrize("player", PLAYERS)
def test_no_player_is_swayed_by_the_dice_to_come(player):
    # The lots that break this round's ties are drawn already, and may sway it.
    state = staged("A.B C.D").state()
    plans = {repr(plan(player, replace(state, seed=Seed(seed)), 5)) for seed in range(3)}
    assert len(plans) == 1


def test_a_player_is_never_given_the_dice():
    seen = []

    def spy(world, rng, banned):
        seen.append((world.seed, world.rolled_dice))
        return (End(),)

    plan(spy, staged("AB", seed=77).state(), 0)
    assert seen == [(Seed(), None)]


def test_a_seed_gives_the_same_battle_whatever_was_played_before():
    def battle_log(seed):
        battle = staged("A.^.B ..._.", seed, A=SKILLED, B=SKILLED, rules={"battle": {"rounds": 5}})
        return play_out(battle, {"red": "hard", "blue": "easy"})

    first = battle_log(1)
    assert battle_log(2) != first
    assert battle_log(1) == first


@both
def test_a_way_through_fire_that_would_be_the_end_of_it_is_weighed_and_not_taken(level):
    battle = staged("A^### #^..B", A={"wounds": 6, "athletics": 12}, B={"weapon": "bow"})
    turn_of(level, battle)
    assert where(battle, "A") == (0, 0)


@both
def test_without_split_movement_it_does_not_back_off_for_a_charge(level):
    battle = staged(".A......B", A={"mount": "horse", **SKILLED})
    battle.play(Dash(to=(0, 0)))
    assert not {"charge", "dash"} & set(capabilities(turn_of(level, battle, frozenset({"split"}))))


def test_it_keeps_its_last_weapon_unless_a_throw_is_clearly_better():
    def attack(initiative, foe, margin):
        last_javelin = {"like": "skirmisher", "carries": (), "initiative": initiative}
        battle = staged("AB", A=last_javelin, B={"like": foe, "initiative": 2})
        return blow(turn_of(Bot(replace(NORMAL, throw_margin=margin)), battle)).do

    assert attack(20, "mob", 0.0) == "throw" != attack(20, "mob", NORMAL.throw_margin)
    assert attack(20, "archer", NORMAL.throw_margin) == "throw"
