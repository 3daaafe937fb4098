"""Techniques are aimed, previewed and played through the real screens."""

from unittest.mock import patch

import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.use import Use
from game.text.say import percent
from game.ui.board import Arc, Area, Ghost, Tag
from game.ui.board.marks.marks import Pin, Reach
from game.ui.board.picking.planner import Planner
from game.ui.kit import theme
from tests.staging import picture
from tests.ui.battle_driver import CHAMPION
from tests.ui.techniques import KNOWN


@pytest.fixture
def with_technique(fight):
    def start(technique, drawing, **changes):
        changes["A"] = {"techniques": (technique,)} | changes.get("A", {})
        return fight(drawing, known=KNOWN, **changes)

    return start


def covered(game):
    return next(area.squares for area in game.marks(Area) if area.color == theme.BAD)


def test_a_pull_shows_its_range_its_price_and_where_the_target_ends(with_technique):
    game = with_technique("hook", "A..B...")
    game.key("4")
    (reach,) = (each for each in game.marks(Reach) if each.color == theme.TECHNIQUE)
    assert max(reach.squares) == (3, 0)
    assert [ghost.spot for ghost in game.marks(Ghost)] == [(1, 0)]
    assert {"pulled 4 m", "Dazed"} <= set(game.tags())
    assert game.sees("Main action") and game.sees("costs 2 Initiative")
    assert game.sees("rests for 2 turns") and game.misfits() == []
    game.key("enter")
    assert picture(game.match.battle) == "AB....."


def test_a_resting_technique_keeps_its_place_and_says_why(with_technique):
    game = with_technique("hook", "A..B...")
    game.key("4", "enter")
    game.end_turn()
    game.end_turn()
    assert "hook" in game.bar() and any("2" in text for text in game.texts("action.hook"))
    assert "Hook is ready again in 2 turns" in game.tooltip("action.hook")


def test_an_area_gives_the_odds_of_each_and_warns_of_an_ally(with_technique):
    game = with_technique("blast", ".A.B. ..C.D", D={"dodge": 0, "melee": 0})
    game.click("action.blast")
    game.point_at((3, 1))
    forecast = game.match.battle.forecast(Use(technique="blast", to=(3, 1)))
    assert covered(game) == {(x, y) for x in (2, 3, 4) for y in (0, 1)}
    for each in "BCD":
        assert percent(forecast.about(each).hit) in game.texts(f"area.{each}")
    assert forecast.about("B").hit != forecast.about("D").hit
    assert game.tags().count("your ally") == 1 and game.misfits() == []
    assert any(tag.endswith("Fire") for tag in game.tags())


def test_a_square_takes_two_clicks_and_the_first_never_dashes(with_technique):
    game = with_technique("blast", "A........B")
    game.click("action.blast")
    game.click_on((5, 0))
    assert game.played() == [] and game.sees("First: dash 4 m")
    game.click_on((5, 0))
    assert game.played() == ["dash", "use"] and game.state.grid.rows == ("....^^^...",)


def test_the_key_of_an_area_goes_round_the_enemies(with_technique):
    game = with_technique("blast", "A.B. .... ...D")
    game.key("4")
    assert game.battle.picker.target == (2, 0)
    game.key("4", "left", "enter", "enter")
    assert game.match.history[-1].command.to == (2, 2)


def test_an_area_round_its_user_is_offered_with_the_dash_that_it_needs(with_technique):
    game = with_technique("sweep", "A...B ..... ....D")
    game.click("action.sweep")
    assert game.sees("First: dash")
    game.point_at((3, 1))
    assert game.has("area.B") and game.has("area.D")
    game.click_on((3, 1))
    game.click_on("A")
    assert [ply.command.action_id for ply in game.match.history] == ["dash", "sweep"]


def test_an_empty_area_is_drawn_with_its_refusal(with_technique):
    game = with_technique("sweep", "A.#.B")
    game.key("4")
    assert [area.squares for area in game.marks(Area) if area.color == theme.MUTED]
    assert not game.has("commit.withering")


def test_a_leap_is_aimed_by_keyboard_alone(with_technique):
    game = with_technique("hop", "AB_..")
    game.key("4")
    assert game.sees("Point at a square")
    game.key("right", "right", "right", "enter")
    assert game.tags() == ["leaps here"] and game.marks(Arc)
    game.key("enter")
    assert picture(game.match.battle) == ".B_A."


def test_help_for_an_ally_shows_both_ghosts_and_counts_its_uses(with_technique):
    game = with_technique("rescue", "A.CB", C={"wounds": 2})
    assert "×2" in game.texts("action.rescue")
    game.click("action.rescue")
    assert {ghost.spot for ghost in game.marks(Ghost)} == {(0, 0), (2, 0)}
    on_the_ally = [tag.text for tag in game.marks(Tag) if tag.spot == (2, 0)]
    assert on_the_ally == ["changes places", "heals 1 wound"] and game.sees("uses left: 2 of 2")
    game.click_on("C")
    assert picture(game.match.battle) == "C.AB" and "×1" in game.texts("action.rescue")


def test_an_area_with_no_roll_says_what_each_gets(with_technique):
    game = with_technique("rally", "ACE.B")
    game.key("4")
    assert game.tags() == ["+2 Initiative"] * 2
    assert "gains 2 Initiative" in game.texts("area.E")


def test_an_enemys_trigger_is_previewed_with_the_chance_of_a_miss(fight):
    game = fight("AB", known=KNOWN, B={"techniques": ("riposte",)})
    game.point_at("B")
    miss = percent(1 - game.battle.picker.plan().forecast.hit)
    assert {f"{miss} Riposte", f"{miss} −1 Initiative"} <= set(game.tags())
    game.key("s")
    assert game.sees("miss; A loses 1 Initiative")


def test_an_aura_shows_while_its_bearer_is_pointed_at(with_technique):
    game = with_technique("banner", "A.C.E.B")

    def pins():
        return [mark.square for mark in game.battle.board._marks if isinstance(mark, Pin)]

    game.point_at("A")
    assert pins() == [(2, 0)] and game.sees("llies within 4 m")
    game.point_at("C")
    assert pins() == []


def test_the_sheet_words_techniques_and_their_statuses(with_technique):
    game = with_technique("hook", "A..B", B={"techniques": ("riposte",)})
    game.key("4", "enter")
    game.battle.show_sheet("A")
    assert game.sees("is pulled 4 m toward you") and game.sees("Ready in 3 turns.")
    game.key(".")
    assert game.sees("Passive.") and game.sees("Dazed: ") and game.misfits() == []


FAN = {"shove": {"direction": "fan", "collision": 2}}


def test_a_shove_is_turned_by_a_click_behind_its_target(fight):
    game = fight("...# AB.. ....", rules=FAN, A=CHAMPION, B={"initiative": 9, "stamina": 30})
    game.click("action.shove")
    game.point_at((2, 2))
    assert [ghost.spot for ghost in game.marks(Ghost)] == [(2, 2)]
    game.click_on((2, 0))
    assert game.played() == []
    game.click_on((2, 0))
    assert game.state["B"].position.square == (2, 0)


def test_a_collision_is_shown_on_both(fight):
    game = fight("AB.D", rules=FAN, A=CHAMPION, B={"initiative": 9, "stamina": 30})
    game.key("s")
    assert sum(tag.endswith("collides: −2 Initiative") for tag in game.tags()) == 2


def test_the_price_of_leaving_a_melee_is_on_the_route(fight):
    game = fight("...AB ..... D....", rules={"engage": {"cost": 2}})
    game.point_at((3, 1))
    assert not any("melee" in tag for tag in game.tags())
    game.point_at((1, 0))
    assert "Leaving the melee: −2 Initiative" in game.tags()
    game.point_at("D")
    assert "Leaving the melee: −2 Initiative" in game.tags()
    assert game.sees("pay 2 Initiative to leave the melee")


def test_the_next_actions_are_worked_out_while_a_move_plays(fight):
    game = fight("A.......B", animation="normal")
    game.settle()
    game.click_on((1, 0))
    planner = game.battle.picker.planner
    for _ in range(len(planner.actions)):
        game.step()
    assert game.battle.board.playback.busy and planner.is_worked_out


def test_the_summary_counts_techniques_and_passives(with_technique):
    game = with_technique("hook", "A..B", B={"techniques": ("riposte",)})
    game.key("4", "enter")
    game.end_turn()
    game.end_turn()
    game.match.play(PlainAttack(target="B", rolls={"attack": 0}, react="none"))
    game.app.routes.show_summary(game.match)
    _heading, first, second = game.texts("techniques")
    assert "Hook\N{NO-BREAK SPACE}×1" in first and "Riposte\N{NO-BREAK SPACE}×1" in second


def test_a_key_that_comes_during_a_leap_is_judged_from_where_it_lands(fight):
    game = fight("A__.B", known=KNOWN, A={"techniques": ("hop", "sweep")}, animation="normal")
    game.settle()
    with patch.object(Planner, "work_ahead"):
        game.key("4", "right", "right", "right", "enter", "enter", "5", "enter")
    assert [ply.command.action_id for ply in game.match.history] == ["hop", "sweep"]


def test_a_hit_that_only_changes_the_ground_is_still_called_a_hit(with_technique):
    game = with_technique("blast", "A..B")
    game.key("4")
    assert game.sees("hit; the ground there catches fire")


def test_a_key_that_comes_as_a_turn_starts_is_for_the_new_fighter(fight):
    own = {"A": {"techniques": ("hop",)}, "C": {"techniques": ("rally",), "initiative": 9}}
    game = fight("AC........B", known=KNOWN, animation="normal", **own)
    game.settle()
    with patch.object(Planner, "work_ahead"):
        game.key("e", "4")
    assert game.battle.picker.action.id == "rally"


@pytest.mark.parametrize("language", ["en", "it"])
def test_an_area_fits_at_the_largest_text(with_technique, language):
    game = with_technique("blast", ".A.B. ..C.D", text_scale=2, language=language)
    game.key("4")
    assert game.has("area.D") and game.misfits() == []


def test_the_log_says_whom_each_roll_of_an_area_is_against(with_technique):
    game = with_technique("sweep", "BAD")
    game.key("4", "enter")
    assert game.sees("In the area: B") and game.sees("In the area: D")
