"""What a battle leaves a company with."""

from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.concede import Concede, Yield
from game.battle.actions.disarm import Disarm
from game.battle.actions.end import End
from game.battle.actions.equip import Equip
from game.battle.actions.shove import Shove
from game.battle.actions.sunder import Sunder
from game.battle.actions.unhorse import Unhorse
from game.files.user.company_runs import Spare
from game.play.company.battles import after_battle, chosen_contract
from game.play.company.camp import Mend
from game.play.company.members import boxes_of
from game.play.company.tables import tables
from tests.play.company.staging import finished, fought, run_of

HIT = {"attack": "hit"}
WIN, RETREAT = Yield(side="red"), Concede(side="red")
WITH_AN_AXE = {"weapon": "greataxe"}


def blow(target, wounds):
    return PlainAttack(target=target, kind="decisive", rolls={"attack": "hit", "damage": wounds})


def test_a_victory_pays_and_wounds_last():
    run = run_of(A="knight")
    after = fought(run, "AB", End(), blow("A", 3), End(), blow("B", 7))
    (chapter,) = after.chapters
    assert (chapter.outcome, chapter.rounds) == ("won", 2)
    assert after.coin == run.coin + chosen_contract(run).pay
    assert after["A"].wounds == 3 - tables().rest
    assert (after["A"].felled, after["A"].renown) == (1, 1 + chosen_contract(run).renown)
    assert (chapter.blow.by, chapter.blow.wounds, chapter.blow.out) == ("A", 7, "blow")
    assert (after.wagon, after.over, after.contract) == ((), False, None)


def test_accepting_a_surrender_costs_no_renown():
    run = run_of(A="knight")
    assert fought(run, "AB", WIN)["A"].renown == fought(run, "AB", blow("B", 7))["A"].renown


def test_a_weapon_that_you_disarm_is_yours_even_if_it_was_picked_up_again():
    disarm = Disarm(target="B", toward="e", rolls=HIT)
    after = fought(run_of(A="knight"), "AB......", disarm, WIN, B=WITH_AN_AXE)
    assert (after.wagon, after.chapters[0].taken) == ((Spare("greataxe"),), ("greataxe",))
    again = End(), Equip(item="greataxe"), WIN
    assert fought(run_of(A="knight"), "AB#", disarm, *again, B=WITH_AN_AXE).wagon == after.wagon


def test_but_not_one_that_sank_nor_after_a_retreat():
    disarm = Disarm(target="B", toward="e", rolls=HIT)
    assert fought(run_of(A="knight"), "AB______", disarm, WIN, B=WITH_AN_AXE).wagon == ()
    assert fought(run_of(A="knight"), "AB......", disarm, RETREAT, B=WITH_AN_AXE).wagon == ()


def test_your_own_weapon_is_found_again_unless_it_went_into_the_chasm():
    disarmed = End(), Disarm(target="A", toward="w", rolls=HIT), WIN
    assert fought(run_of(A="knight"), "......AB", *disarmed)["A"].weapon == "sword"
    after = fought(run_of(A="knight"), "______AB", *disarmed)
    assert (after["A"].weapon, after.chapters[0].gone, after.wagon) == ("unarmed", ("sword",), ())


def test_a_sundered_weapon_stays_broken_until_it_is_paid_for():
    sunder = Sunder(target="A", rolls={"attack": "hit", "damage": 12})
    after = fought(run_of(A="knight"), "AB", End(), sunder, WIN)
    assert (after["A"].weapon, after.wagon) == ("unarmed", (Spare("sword", True, "A"),))
    mended = Mend(after.wagon[0]).after(after)
    assert (mended["A"].weapon, mended.wagon) == ("sword", ())
    assert mended.coin < after.coin


def test_an_unhorsed_enemys_horse_is_kept():
    unhorse = Unhorse(target="B", rolls={"attack": "hit", "damage": 1})
    assert fought(run_of(A="knight"), "AB.", unhorse, WIN, B={"mount": "horse"}).wagon == (
        Spare("horse"),
    )
    assert fought(run_of(A="knight"), "AB.", WIN, B={"mount": "horse"}).wagon == ()


def test_whoever_falls_into_the_chasm_is_gone_with_all_its_gear():
    shove = Shove(target="A", rolls={"attack": "hit", "damage": 30})
    after = fought(
        run_of(A="knight", C="archer"),
        "_AB.C",
        End(),
        shove,
        WIN,
        A={"initiative": 9},
        B={"initiative": 8, "strength": 30},
    )
    (chapter,) = after.chapters
    assert [(each.member.id, each.in_chasm, each.by) for each in chapter.dead] == [("A", True, "B")]
    assert ([each.id for each in after.members], after.wagon) == (["C"], ())
    assert sorted(chapter.gone) == ["plate", "sword"]


def test_who_goes_out_comes_back_injured_or_not_at_all():
    fates = []
    for seed in range(30):
        run = replace(run_of(A="knight", C="archer"), seed=seed)
        run = run.with_member(replace(run["A"], injuries=("bad_knee",)))
        after = fought(run, "AB.C", End(), blow("A", 7), WIN)
        fates.append(len(after.members))
        if len(after.members) == 2:
            assert len(set(after["A"].injuries)) == 2
            assert 0 < after["A"].wounds < boxes_of(after["A"])
        else:
            assert set(after.wagon) == {Spare("sword"), Spare("plate")}
    assert 15 < fates.count(2) < 30


def test_a_retreat_costs_coin_and_the_run_goes_on():
    after = fought(run_of(A="knight"), "AB", End(), blow("A", 3), RETREAT)
    assert (after.chapters[0].outcome, after.coin, after.over) == ("retreated", 70, False)
    assert (after["A"].wounds, after["A"].injuries) == (3 - tables().rest, ())


def test_with_everybody_out_the_run_is_over():
    after = fought(run_of(A="knight"), "AB", End(), blow("A", 7))
    assert (after.chapters[0].outcome, after.members, after.over) == ("lost", (), True)


def test_a_horse_that_waited_outside_is_still_there():
    run = run_of(A="lancer")
    on_foot = run.with_member(replace(run["A"], mount=None))
    match = finished(on_foot, "AB", WIN)
    assert after_battle(run, match)["A"].mount == "horse"
