"""Each action is previewed, and then played, through the real screens."""

import pytest

from game.battle.actions import BUILT_IN_ACTIONS
from game.model.techniques import NO_TECHNIQUES
from game.text.names import action_name
from game.ui.board import Arc, Area, Ghost, Trail
from tests.staging import picture
from tests.ui.battle_driver import CHAMPION

STURDY = {"initiative": 9, "stamina": 30}


def preview(fight, drawing, do, **changes):
    game = fight(drawing, **{"A": CHAMPION, "B": STURDY} | changes)
    game.click(f"action.{do}")
    assert game.played() == [] and game.misfits() == []
    return game


def ghosts(game):
    return [ghost.spot for ghost in game.marks(Ghost)]


def test_a_shove_shows_the_edge_and_the_fall_each_with_its_chance(fight):
    game = preview(fight, "AB._", "shove", A={}, B={"initiative": 2})
    assert ghosts(game) == [(2, 0)]
    assert {"16% stops at the edge", "23% falls and is out"} <= set(game.tags())
    assert game.sees("stops at the edge") and game.sees("crashes and falls into the chasm")


def test_a_shove_lands_where_its_ghost_stood(fight):
    game = preview(fight, "AB..#", "shove")
    assert ghosts(game) == [(3, 0)]
    game.click("commit.withering")
    assert picture(game.match.battle) == "A..B#"


def test_a_disarm_shows_the_landing_and_the_numbers_before_and_after(fight):
    game = preview(fight, "AB.. ....", "disarm")
    assert ghosts(game) == [(3, 0)] and game.marks(Arc)
    assert game.texts("changes")[:6] == ["B", "before", "after", "Withering dice", "10", "11"]
    game.choose("field.toward", "s")
    assert ghosts(game) == [(1, 1)]
    game.click("commit")
    assert [lying.at for lying in game.state.ground.items] == [(1, 1)]


def test_a_sunder_can_be_aimed_at_the_armour(fight):
    game = preview(fight, "AB", "sunder", A=CHAMPION | {"strength": 30})
    assert "Defence" in game.texts("changes")
    game.choose("field.item", "leather")
    assert "Soak" in game.texts("changes")
    game.click("commit")
    assert game.state["B"].gear.worn.broken


def test_a_charge_is_offered_from_the_target_and_shows_its_lane(fight):
    game = fight("A.....B", A=CHAMPION, B=STURDY)
    game.click_on("B")
    game.click("instead.charge")
    assert frozenset((x, 0) for x in range(1, 6)) in [area.squares for area in game.marks(Area)]
    game.click("commit.withering")
    assert picture(game.match.battle) == ".....AB" and "reckless" in game.statuses("A")


def test_a_maneuver_out_of_reach_comes_with_its_dash(fight):
    game = preview(fight, "A..B", "trip")
    assert [trail.stops for trail in game.marks(Trail)] == [((0, 0), (2, 0))]
    game.key("enter")
    assert game.played() == ["dash", "trip"] and "prone" in game.statuses("B")


def test_a_throw_arcs_with_the_chosen_thing(fight):
    game = preview(fight, "A..B", "throw", items=[("barrel", (1, 0))])
    assert [(arc.start, arc.end) for arc in game.marks(Arc)] == [((0, 0), (3, 0))]
    game.choose("field.item", "barrel")
    game.click("commit.withering")
    assert [(each.item.id, each.at) for each in game.state.ground.items] == [("barrel", (3, 0))]


def test_a_clip_shows_where_the_flyer_falls(fight):
    flyer = STURDY | {"flies": True, "height": "low", "terrain": "_"}
    game = preview(fight, "AB.", "clip", B=flyer)
    assert ghosts(game) == [(2, 0)]
    game.click("commit.withering")
    assert picture(game.match.battle) == "A_B" and "clipped" in game.statuses("B")


def test_an_unhorse(fight):
    game = preview(fight, "AB", "unhorse", B=STURDY | {"mount": "horse"})
    assert any("unhorsed" in tag for tag in game.tags())
    game.click("commit.withering")
    assert game.state["B"].riding is None


def test_a_hold_and_its_escape(fight):
    game = preview(fight, "AB", "hold", B=STURDY | {"strength": 30, "brawl": 30, "dexterity": 0})
    game.click("commit")
    assert "held" in game.statuses("B")
    game.end_turn()
    game.click("action.escape")
    game.click("commit")
    assert "held" not in game.statuses("B")


def test_a_feint(fight):
    game = preview(fight, "AB", "feint")
    assert "Succeeds" in game.texts("odds")
    game.click("commit")
    assert [status.kind for status in game.state["A"].statuses.all] == ["opening", "predictable"]


def test_feint_first_is_one_click_with_the_combined_odds(fight):
    game = fight("AB")
    game.click_on("B")
    assert "39%" in game.texts("odds")
    game.click("first.feint")
    assert "57%" in game.texts("odds")
    game.click("commit.withering")
    assert game.played() == ["feint", "attack"]


def grappling(fight):
    wrestler = CHAMPION | {"strength": 12, "initiative": 30}
    game = preview(fight, "..AB", "grapple", A=wrestler)
    game.click("commit")
    assert game.widget("end").disabled and game.sees("of control after this one")
    return game


@pytest.mark.parametrize(
    ("effect", "button", "statuses"),
    [
        ("savage", "commit.withering", {"grappled"}),
        ("slam", "commit.withering", {"prone"}),
        ("restrain", "commit", {"grappled", "restrained"}),
        ("release", "commit", set()),
    ],
)
def test_each_effect_of_a_grapple(fight, effect, button, statuses):
    game = grappling(fight)
    game.click(f"action.{effect}")
    assert game.misfits() == []
    game.click(button)
    assert game.played()[-1] == effect and set(game.statuses("B")) - {"crashed"} == statuses


def test_a_restrained_victim_is_dragged_where_its_ghost_stood(fight):
    game = grappling(fight)
    game.key("2")
    assert game.sees("B  Restrained")
    game.key("enter")
    game.point_at((0, 0))
    assert (1, 0) in ghosts(game)
    game.click_on((0, 0))
    assert picture(game.match.battle) == "AB.."


def test_a_holder_may_release_during_the_turn_of_its_victim(fight):
    game = grappling(fight)
    game.key("1", "enter")
    game.end_turn()
    game.click("interrupt.release.A")
    assert game.state.order.active == "B" and "grappled" not in game.statuses("B")


@pytest.mark.parametrize(
    ("do", "changes"),
    [
        ("guard", {}),
        ("flurry", {}),
        ("sprint", {}),
        ("equip", {"A": {"carries": ("dagger",)}}),
        ("fly", {"A": {"flies": True}}),
        ("hide", {"A": {"terrain": "*"}}),
        ("mount", {"items": [("horse", (1, 0))]}),
        ("wait", {}),
    ],
)
def test_the_other_actions(fight, do, changes):
    game = preview(fight, "A..B", do, **changes)
    game.key("enter")
    assert game.played() == [do]


def test_wait_previews_the_clash_that_it_sets_up(fight):
    game = preview(fight, "A..B", "wait", A={}, B={})
    assert "Withering clash: win 43%, lose 43%" in game.texts("awaited")


def test_every_action_is_listed_with_its_rule_and_what_would_cure_it(fight):
    game = fight("A...B")
    assert "charge" not in game.bar()
    game.click("actions")
    for action in BUILT_IN_ACTIONS:
        assert action.id == "end" or action_name(action.id, NO_TECHNIQUES) in game.texts(
            f"action.{action.id}"
        )
    assert game.sees("Needs a run of 10 m") and game.misfits() == []
