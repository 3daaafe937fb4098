import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.disarm import Disarm
from game.battle.actions.equip import Equip
from game.battle.actions.shove import Shove
from game.battle.ecs.events import Fell, Moved, Struck
from game.model.edges import Edge
from tests.staging import picture, staged

SHOVE = Shove(target="B", rolls={"attack": 12, "damage": 0})


def statuses(battle, name):
    return {each.kind for each in battle.state()[name].statuses.all}


def only(kind, events):
    (event,) = [each for each in events if isinstance(each, kind)]
    return event


def test_a_slope_costs_more_after_the_doubling():
    battle = staged("A:.B", levels="0100")
    assert only(Moved, battle.play(Dash(to=(1, 0)))).metres == 6


def test_nothing_is_picked_up_across_a_cliff():
    battle = staged("A..B", levels="0200", items=[("dagger", (1, 0))])
    assert battle.check(Equip(item="dagger")).family == "out_of_reach"


@pytest.mark.parametrize(
    ("mine", "theirs", "dice"),
    [("ground", "ground", 1), ("low", "ground", 0), ("ground", "low", 0)],
)
@pytest.mark.parametrize("kind", ["withering", "decisive"])
def test_high_ground_counts_only_with_both_on_the_ground(mine, theirs, dice, kind):
    def pool(levels):
        battle = staged(
            "AB",
            levels=levels,
            A={"flies": True, "height": mine},
            B={"flies": True, "height": theirs},
        )
        struck = only(Struck, battle.play(PlainAttack(target="B", kind=kind)))
        return struck.exchange.blow.attack.total

    assert pool("10") - pool("00") == dice


def test_a_fall_wounds_for_each_level_past_the_first():
    battle = staged("AB....", levels="444000", rules={"fall": {"wounds": 2}})
    assert only(Fell, battle.play(SHOVE)) == Fell("B", 4, 8)
    assert (picture(battle), battle.state()["B"].health.wounds) == ("A..B..", 6)
    assert "prone" in statuses(battle, "B")


def test_a_rider_falls_but_is_not_prone():
    battle = staged("AB..", levels="2200", rules={"shove": {"riders": True}}, B={"mount": "horse"})
    battle.play(SHOVE)
    assert battle.state()["B"].health.wounds == 1
    assert "prone" not in statuses(battle, "B")


def test_a_low_flyer_is_hurled_over_any_level():
    battle = staged("AB.....", levels="2209000", B={"flies": True, "height": "low"})
    assert not [each for each in battle.play(SHOVE) if isinstance(each, Fell)]
    assert picture(battle) == "A....B."


@pytest.mark.parametrize(
    ("drawing", "levels", "edges", "obstacle", "lost"),
    [
        ("AB..", "0022", (), "cliff", 2),
        ("ABC.", "0022", (), "cliff", 2),
        ("ABC.", "2200", (), "brink", 0),
        ("AB=.", "2200", (), "brink", 0),
        ("AB_.", "0022", (), "brink", 0),
        ("AB..", "2200", [Edge("fence", ((2, 0), (2, 1)))], "fence", 2),
        ("ABC.", "0000", [Edge("wall", ((2, 0), (2, 1)))], "wall", 2),
    ],
)
def test_only_what_is_solid_makes_a_collision(drawing, levels, edges, obstacle, lost):
    battle = staged(drawing, levels=levels, edges=edges, rules={"shove": {"collision": 2}})
    assert only(Moved, battle.play(SHOVE)).stopped_by == obstacle
    scores = [each.initiative.score for each in battle.state().fighters[1:]]
    assert scores == [8 - lost, 6][: len(scores)]


@pytest.mark.parametrize("levels", ["0050", "5500"])
def test_a_chasm_keeps_its_own_rule_at_any_level(levels):
    battle = staged("AB_D", levels=levels, rules={"board": {"chasm": "anyone"}})
    battle.play(SHOVE)
    assert battle.state()["B"].position is None


@pytest.mark.parametrize(("levels", "landing"), [("000222", 2), ("333000", 5)])
def test_a_weapon_stops_only_before_a_cliff_that_rises(levels, landing):
    battle = staged("AB....", levels=levels)
    battle.play(Disarm(target="B", rolls={"attack": 12}))
    assert battle.state().ground.items[0].at == (landing, 0)
