import pytest

from game.battle.actions.concede import Concede
from game.files.scenario.reader import find_scenario
from game.files.user.settings import SkirmishRecord
from game.play.match.match import Match, Seat
from game.play.skirmish.series import next_skirmish, shipped_skirmishes
from tests.ui.battle_driver import CHAMPION


def conceded(fight, loser, level="normal", skirmish="bridge", **options):
    match = Match.of(find_scenario(skirmish), {"red": Seat(), "blue": Seat(level)}, seed=1)
    game = fight(match, **options)
    game.battle.controller.play([Concede(side=loser)])
    game.wait_until(lambda: game.has("charts"))
    return game


def test_a_victory_earns_its_stars_once_and_leads_to_the_next_battle(fight):
    game = conceded(fight, "blue")
    assert game.sees("Victory") and game.texts("stars") == ["2 new stars", "Level beaten: Normal"]
    game.key("enter")
    match = game.screen.match
    assert (match.info.scenario, match.seats) == ("duel", {"red": Seat(), "blue": Seat("normal")})
    assert conceded(fight, "blue", "easy").texts("stars") == ["Level beaten: Easy"]
    assert conceded(fight, "blue", "hard").texts("stars")[0] == "1 new star"


def test_a_defeat_leads_to_a_rematch(fight):
    game = conceded(fight, "red")
    assert game.sees("Defeat") and not game.has("stars") and not game.has("next")
    game.key("enter")
    assert game.screen.match.seats["blue"].wins == 1


def test_a_draw_has_its_moment(fight):
    game = fight("A........B", rules={"battle": {"rounds": 1}})
    game.key("e", "e")
    game.wait_until(lambda: game.has("charts"))
    assert game.texts()[0] == "Draw" and not game.has("best")


def test_the_best_fighter_is_named_and_the_charts_are_one_click_behind(fight):
    game = fight("CAB", A=CHAMPION | {"initiative": 60})
    game.key("a", "space", "enter")
    game.wait_until(lambda: game.has("charts"))
    assert game.texts("best") == [" Best fighter: A", "1 foe put out · 7 wounds dealt"]
    game.click("charts")
    assert game.sees("Initiative, round by round")
    game.key("escape", "escape", "enter")
    assert game.has("best")


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize("text_scale", [1, 2])
def test_it_fits(fight, language, text_scale):
    game = conceded(fight, "blue", skirmish="duel", language=language, text_scale=text_scale)
    assert game.misfits() == []


def test_the_next_battle_is_the_first_that_is_still_to_win_at_that_level():
    first, second, third, *_rest, last = (path.stem for path in shipped_skirmishes())
    records = {second: SkirmishRecord(beaten="normal")}
    assert next_skirmish(first, "hard", records).stem == second
    assert next_skirmish(first, "normal", records).stem == third
    assert next_skirmish(last, "easy", records).stem == first
