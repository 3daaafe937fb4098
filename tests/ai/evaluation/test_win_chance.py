from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from game.ai.evaluation.chances.win_chance import ChanceEvaluator, margin_of_error, win_chances
from game.battle.actions.attack import PlainAttack
from game.battle.actions.concede import Concede
from game.battle.actions.dash import Dash
from game.battle.actions.end import End
from game.battle.actions.feint import Feint
from game.battle.actions.react import React
from game.battle.battle import Battle
from game.battle.state.components import Health, Result
from game.battle.state.goals import Goal
from tests.battle.playouts import random_command, random_setup
from tests.play.matches import random_match
from tests.staging import staged


def red(drawing, **changes):
    return win_chances(staged(drawing, **changes).state())["red"]


def changed(state, fighter, **components):
    fighters = (replace(f, **components) if f.id == fighter.id else f for f in state.fighters)
    return replace(state, fighters=tuple(fighters))


@cache
def positions():
    """Of random battles under random rules, within turns and with reactions pending too."""
    return [ply.before for seed in range(25) for ply in random_match(seed, 40).history[::5]]


def undecided():
    return [each for each in positions() if each.order.round and not each.pending]


def test_every_team_has_a_chance_and_they_add_up_to_one():
    for state in positions():
        chances = win_chances(state)
        assert set(chances) == {each.identity.team for each in state.fighters}
        assert sum(chances.values()) == pytest.approx(1)
        assert min(chances.values()) >= 0


def test_the_order_of_the_fighters_and_the_names_of_their_teams_do_not_matter():
    for state in undecided()[::2]:
        renamed = (
            replace(f, identity=replace(f.identity, team=f.identity.team[::-1], role="", figure=""))
            for f in reversed(state.fighters)
        )
        held = {team[::-1]: rounds for team, rounds in state.goals.held.items()}
        other = replace(state, fighters=tuple(renamed), goals=replace(state.goals, held=held))
        expected = {team[::-1]: chance for team, chance in win_chances(state).items()}
        assert win_chances(other) == pytest.approx(expected)


def test_a_wound_never_helps_its_bearer_and_initiative_never_hurts():
    random, compared = Random(1), 0
    for state in undecided():
        fighter = random.choice([each for each in state.fighters if each.position])
        team, wounds = fighter.identity.team, fighter.health.wounds
        before = win_chances(state)[team]
        # Whoever goes sooner may meet a Defence that would have passed, or lose its own sooner.
        passing = any(status.ends for each in state.fighters for status in each.statuses.all)
        slack = 0.01 if passing else 1e-9
        score = replace(fighter.initiative, score=fighter.initiative.score + random.randint(1, 4))
        assert win_chances(changed(state, fighter, initiative=score))[team] >= before - slack
        if wounds < len(state.health_track(fighter)):
            hurt = win_chances(changed(state, fighter, health=Health(wounds + 1)))[team]
            assert hurt <= before + 1e-9
            compared += hurt < before
    assert compared > 100


def test_an_evaluator_that_follows_a_battle_agrees_with_a_new_one():
    for seed in range(4):
        random = Random(seed)
        battle = Battle.begin(random_setup(random), seed)
        with battle.opened() as world:
            evaluator = ChanceEvaluator(world)
            while not world.result and world.order.round < 3:
                before = world.state()
                assert evaluator.chances() == pytest.approx(win_chances(before))
                assert world.state() == before
                battle.play(random_command(battle, random))


def test_a_finished_battle_is_exact_and_a_draw_is_shared_by_those_still_in_it():
    battle = staged("A.B.C", C={"side": "green"})
    battle.play(Concede(side="green"))
    assert win_chances(battle.state())["green"] == 0
    drawn = replace(battle.state(), result=Result(None, "time"))
    assert win_chances(drawn) == {"red": 0.5, "blue": 0.5, "green": 0}
    battle.play(Concede(side="red"))
    assert win_chances(battle.state()) == {"red": 0, "blue": 1, "green": 0}
    assert win_chances(replace(drawn, fighters=(), result=None)) == {}


def test_equals_are_about_even_and_numbers_tell():
    assert red("A......B") == pytest.approx(0.5, abs=0.12)
    assert red("A...B C....") > 0.75 > 0.25 > red("A...B ....D")


@pytest.mark.parametrize(
    "worse",
    [
        {"melee": 1},
        {"armour": None},
        {"weapon": "unarmed"},
        {"health": (0, 1)},
        {"statuses": ("prone",)},
    ],
    ids=str,
)
def test_it_reads_a_fighter_from_its_numbers(worse):
    assert red("A.B", B=worse) > red("A.B")


def test_a_chasm_at_a_crashed_enemys_back_is_worth_something():
    crashed = {"initiative": -2}
    assert red("..AB_", B=crashed) > red("_.AB.", B=crashed) + 0.01


def test_an_archer_is_better_off_out_of_a_duellists_reach():
    battle = staged("A" + "." * 12 + "B", A={"like": "archer"}, B={"like": "duellist"})
    with battle.opened() as world:
        evaluator = ChanceEvaluator(world)
        assert evaluator.after(End())["red"] > evaluator.after(Dash(to=(5, 0)), End())["red"]


def test_a_feint_that_worked_counts_within_the_turn():
    worked, failed = staged("AB"), staged("AB")
    worked.play(Feint(target="B", rolls={"feint": 9, "resist": 0}))
    failed.play(Feint(target="B", rolls={"feint": 0, "resist": 9}))
    assert win_chances(worked.state())["red"] > win_chances(failed.state())["red"]


def test_a_pending_attack_gets_the_answer_that_is_best_for_its_target():
    battle = staged("AB", B={"initiative": 10})
    attacker = battle.state().decider
    target = next(each for each in battle.state().fighters if each != attacker)
    battle.play(PlainAttack(target=target.id))
    with battle.opened() as world:
        evaluator, team = ChanceEvaluator(world), target.identity.team
        answers = [evaluator.after(React(answer=a))[team] for a in ("none", *world.pending.offers)]
        assert len(set(answers)) == 3
        assert evaluator.chances()[team] == max(answers)


def test_goals_count_by_their_distance_and_their_rounds():
    road = "A" + "." * 20 + "B"

    def escape(x):
        return red(road, goals=[Goal("escape", "red", ((x, 0),))])

    def hold(rounds):
        return red(road, goals=[Goal("hold", None, ((0, 0),), rounds)])

    def survive(rounds):
        return red(road, goals=[Goal("survive", "red", rounds=rounds)])

    assert escape(2) > escape(19) > red(road)
    assert hold(1) > hold(4) > red(road)
    assert survive(1) > survive(8) > red(road)
    assert min(escape(2), hold(1), survive(1)) > 0.9
    assert red("A.B C.D", goals=[Goal("protect", "red", fighter="A")]) < red("A.B C.D")


def test_in_the_last_round_the_healthier_team_prevails():
    last = {"rules": {"battle": {"rounds": 1}}, "B": {"wounds": 3, "like": "ogre"}}
    road = "A" + "." * 20 + "B"
    assert red(road, goals=[Goal("prevail")], **last) > 0.7 > red(road, **last)


def test_the_margin_of_error_is_widest_at_even_chances():
    assert 0.25 > margin_of_error(0.5) > margin_of_error(0.9) > margin_of_error(1.0) > 0
