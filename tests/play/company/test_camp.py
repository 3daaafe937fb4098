"""The choices between battles."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from game.files.user.company_runs import Chapter, Spare
from game.play.company.camp import (
    Buy,
    Cure,
    HandOver,
    Hire,
    Issue,
    Learn,
    Sell,
    Stow,
    Tend,
    choices_in,
    recruits_offered,
    wares_offered,
)
from game.play.company.contracts import contracts_offered
from game.play.company.manager import MANAGERS
from game.play.company.members import gear_of, lessons_due, lessons_offered, numbers_of, recruit
from game.play.company.runs import new_run, shared_out
from game.play.company.tables import camp_setup, company_content, tables
from game.play.generator.tables import generator_tables
from game.text.catalog import set_language
from game.text.say import as_subject
from tests.play.company.staging import run_of


def changed(run, member, **changes):
    return run.with_member(replace(run[member], **changes))


def before_battle(number, run):
    return replace(run, chapters=(Chapter(title="", outcome="won", rounds=1),) * (number - 1))


def test_tending_heals_as_much_as_the_purse_allows():
    run = replace(changed(run_of(A="knight"), "A", wounds=4), coin=2 * tables().prices.wound + 1)
    after = Tend.affordable(run, run["A"]).after(run)
    assert (after["A"].wounds, after.coin) == (2, 1)
    assert Tend.affordable(after, after["A"]).refusal(after).code == "camp.too_dear"


@pytest.mark.parametrize("injury", tables().injuries)
def test_every_injury_shows_in_every_fighters_numbers_until_it_is_cured(injury):
    for role in tables().recruits:
        whole = run_of(A=role)
        hurt = changed(whole, "A", injuries=(injury,))
        assert sum(numbers_of(hurt["A"])) < sum(numbers_of(whole["A"])), role
        assert Cure("A", injury).after(hurt)["A"] == whole["A"]


def test_what_is_bought_is_worn_at_once_and_the_old_one_goes_in_the_wagon():
    after = Buy("mail", "A").after(run_of(A="warden"))
    assert (after["A"].armour, after.wagon) == ("mail", (Spare("leather"),))
    assert "mail" not in wares_offered(after)
    assert Sell(after.wagon[0]).after(after).coin > after.coin


def test_the_smith_replaces_lost_kit_and_it_goes_where_it_was():
    run = changed(run_of(A="archer"), "A", weapon="unarmed", carries=())
    assert wares_offered(run)[:2] == ["bow", "dagger"]
    assert Buy("bow", "A").after(Buy("dagger", "A").after(run))["A"] == run_of(A="archer")["A"]


def test_an_ogre_does_not_ride():
    assert Buy("horse", "A").refusal(run_of(A="ogre")).code == "camp.on_foot"


def test_moving_gear_about_neither_makes_nor_loses_any():
    def owned(run):
        return Counter(
            [*(i for m in run.members for i in gear_of(m)), *(s.item for s in run.wagon)]
        )

    rng, run = Random(1), run_of(A="lancer", B="skirmisher", C="archer", D="wrestler")
    at_first = owned(run)
    for _ in range(300):
        giver, taker = rng.sample(run.members, 2)
        moves = [Issue(each, taker.id) for each in run.wagon]
        moves += (
            m for i in gear_of(giver) for m in (Stow(giver.id, i), HandOver(giver.id, i, taker.id))
        )
        if allowed := [each for each in moves if not each.refusal(run)]:
            run = rng.choice(allowed).after(run)
        assert owned(run) == at_first


def test_a_hire_goes_to_the_friend_with_the_fewest_and_fills_the_company():
    run = shared_out(replace(new_run("rose", "easy", 1), coin=500), ["Ada", "Bo"])
    first, second = recruits_offered(run)
    after = Hire(first).after(run)
    assert [each.player for each in after.members] == ["Ada", "Bo", "Ada", "Bo"]
    assert recruits_offered(after) == [second]
    assert Hire(second).refusal(after).code == "camp.full"


def test_renown_earns_one_of_three_techniques_that_no_choice_rerolls():
    run = changed(run_of(A="archer"), "A", renown=tables().renown[0])
    offered = lessons_offered(run["A"], run.seed)
    assert (lessons_due(run["A"]), len(set(offered))) == (1, 3)
    assert lessons_offered(Stow("A", "bow").after(run)["A"], run.seed) == offered
    learnt = Learn("A", offered[0]).after(run)["A"]
    assert (lessons_due(learnt), offered[0] in lessons_offered(learnt, run.seed)) == (0, False)
    assert lessons_offered(run["A"], run.seed + 1) != offered


def test_no_choice_in_camp_rerolls_the_contracts_or_the_market():
    run = replace(new_run("cat", "normal", 5), coin=500)
    after = MANAGERS["simple"].in_camp(run)
    assert len(after.members) == 4
    assert contracts_offered(after) == contracts_offered(run)
    assert set(wares_offered(after)) <= set(wares_offered(run))


def test_a_miser_learns_but_spends_nothing():
    run = changed(run_of(A="archer"), "A", renown=99, wounds=3)
    after = MANAGERS["miser"].in_camp(run)
    assert (after.coin, len(after["A"].techniques)) == (run.coin, len(tables().renown))
    assert any(each.price(after) for each in choices_in(after))


def test_the_data_names_only_what_there_is():
    data, generator, content = tables(), generator_tables(), company_content()
    pool = [key for suit in data.pool.values() for key in suit]
    assert len(set(pool)) == len(pool) >= 24
    assert set(pool) <= camp_setup().repertoire.techniques.keys()
    contracts = [
        *data.contracts.values(),
        *(c for e in data.captains.values() for c in e.contracts),
    ]
    assert len({each.name for each in contracts}) == len(contracts)
    for each in contracts:
        assert set(each.grounds) <= generator.grounds.keys()
        assert set(each.themes) <= generator.themes.keys()
    roles = {role for each in generator.themes.values() for role in each.fighters}
    kit = {item for role in roles for item in gear_of(recruit(role, "A"))}
    assert {*kit, *data.prices.market, *data.grades.gear.values()} <= data.prices.gear.keys()
    assert all(key in content.armoury for key in data.prices.gear)


def test_no_two_who_could_meet_share_a_name():
    data = tables()
    names = [
        name
        for pool in (*generator_tables().names.values(), *data.recruits.values())
        for name in pool
    ]
    names += {each.called for company in data.companies.values() for each in company.fighters}
    assert [name for name, count in Counter(names).items() if count > 1] == []
    assert min(map(len, data.recruits.values())) >= len(data.stages)


@pytest.mark.parametrize("company", tables().companies)
def test_every_battle_offers_contracts_that_can_be_set_up(company):
    seed = list(tables().companies).index(company)
    for number in range(1, len(tables().stages) + 1):
        run = before_battle(number, new_run(company, list(tables().difficulties)[number % 3], seed))
        offered = contracts_offered(run)
        assert len(offered) == (2 if number == len(tables().stages) else 3)
        assert [each.pay for each in offered] == sorted(each.pay for each in offered)
        assert offered[number % 2].scenario(run).sides["red"] == 3


@pytest.mark.parametrize(("difficulty", "at_the_start"), [("normal", 4), ("hard", 5)])
def test_a_captain_brings_one_more_when_three_cannot_be_worth_the_points(difficulty, at_the_start):
    for seed in range(6):
        run = before_battle(7, new_run("rose", difficulty, seed))
        assert {e.scenario(run).sides["blue"] for e in contracts_offered(run)} == {at_the_start}


def test_more_risk_is_a_lower_chance_and_wounds_lower_all_of_them():
    run = new_run("rose", "normal", 1)
    chances = [each.chance(run) for each in contracts_offered(run)]
    assert chances == sorted(chances, reverse=True)
    assert contracts_offered(run)[0].chance(changed(run, "berto", wounds=4)) < chances[0]


def test_no_contract_is_offered_twice_in_five_battles_and_no_three_have_one_mission():
    hands = [contracts_offered(before_battle(n, new_run("rose", "easy", 8))) for n in range(1, 6)]
    assert len({each.entry.name for hand in hands for each in hand}) == 15
    assert all(len({each.entry.mission for each in hand}) > 1 for hand in hands)


def test_no_name_is_taken_for_a_thing_in_italian():
    set_language("it")
    pools = *generator_tables().names.values(), *tables().recruits.values()
    assert [name for pool in pools for name in pool if as_subject(name) != name] == []
