import pygame
import pytest
from msgspec.structs import replace

from game.battle.actions.end import End
from game.battle.ecs.events import Rolled
from game.files.scenario.reader import find_scenario
from game.files.user.settings import StandingOrders
from game.model.players import Players
from game.model.traits import CustomCounter, FreeSpecialty
from game.play.match.match import CUSTOM, Match
from game.play.match.saving import load_match
from game.play.match.seating import seat_players
from game.ui.kit import RIGHT
from tests.ui.battle_driver import CHAMPION, staged_match


@pytest.fixture
def table(fight):
    """`table("AB", sides={"blue": "plain"}, typed=("red",))` opens a battle with a game master."""

    def start(drawing, sides=None, fighters=None, typed=(), window=None, **changes):
        match = staged_match(drawing, **changes)
        seat_players(match, Players(sides or {}, fighters or {}, True, typed))
        return fight(match, **window or {})

    return start


def rolls(game):
    events = (beat.event for ply in game.match.history for beat in ply.beats)
    return [each.roll for each in events if isinstance(each, Rolled)]


def attack(game, target):
    game.click_on(target)
    game.click_on(target)


def enter(game, *typed):
    for each in typed:
        game.type(each)
        game.key("enter")


def test_a_battle_has_no_game_master_until_one_is_brought_in(fight):
    match = staged_match("AB")
    match.info = replace(match.info, scenario="duel")
    game = fight(match)
    assert not game.has("gm.fighter")
    game.key("escape", "g")
    assert game.sees("earns no star")
    game.key("enter")
    assert game.has("gm.fighter") and match.info.scenario == CUSTOM
    assert load_match(match.file).game_master


def test_a_stunt_counts_for_one_action_whose_dice_are_typed(table):
    game = table("AB", typed=("red",))
    game.click_on("B")
    game.click("bonus")
    game.fill("bonus.attack", "2")
    game.click_on("B")
    assert game.sees("A rolls 12 dice")
    game.key("escape")
    assert game.played() == [] and game.battle.picker.plan().commands[-1].bonus.attack == 2
    game.click_on("B")
    enter(game, "10 10 9 8 7 7 1 1 1 1 1 1")
    assert game.sees("Attack of A: 8 successes")
    enter(game, "3")
    assert [(roll.successes, roll.at_table) for roll in rolls(game)] == [(8, True), (3, True)]
    assert game.battle.picker.bonus is None


def test_a_bonus_leaves_with_the_game_master(table):
    game = table("AB")
    game.key("a", "ctrl+b", "2", "enter")
    game.click("menu")
    game.click("game_master")
    game.key("enter")
    assert rolls(game)[0].pool.dice.total == 10


def test_the_computer_rolls_for_a_side_whose_dice_are_not_typed(table):
    game = table("AB", sides={"blue": "plain"}, typed=("red",))
    game.end_turn()
    game.settle()
    assert game.screen is game.battle
    assert rolls(game) and not any(roll.forced for roll in rolls(game))


def test_calling_off_the_computers_roll_pauses_it_until_it_is_let_go(table):
    game = table("AB", sides={"blue": "plain"}, typed=("red", "blue"))
    game.end_turn()
    game.wait_until(lambda: game.screen_name == "DiceDialog")
    game.key("escape")
    game.wait(2000)
    assert game.sees("waits for the game master") and game.played() == ["end"]
    game.key("f6")
    game.wait_until(lambda: game.screen_name == "DiceDialog")
    game.fill("dice.bonus.defence", "3")
    game.fill("dice.faces", "7")
    (roll,) = rolls(game)
    assert (roll.successes, roll.bar.against.total) == (7, 8)


def test_the_computer_plays_one_fighter_of_a_persons_side(table):
    game = table("A.....BC", fighters={"C": "plain"})
    game.end_turn()
    game.end_turn()
    game.wait_until(lambda: game.state.order.round == 2)
    assert {roll.pool.by for roll in rolls(game)} == {"C"}


def test_an_edit_is_saved_and_undone_and_the_computer_waits_for_it(table):
    game = table("A..B", sides={"blue": "plain"})
    game.click_on("B", button=RIGHT)
    game.fill("set.wounds", "2")
    game.drag(game.pixel("B"), game.pixel((1, 0)))
    game.click("fighter.turn")
    game.wait(2000)
    assert game.played() == ["set", "place", "turn"]
    assert load_match(game.match.file).state == game.state
    game.key("escape")
    game.wait_until(lambda: "attack" in game.played())
    game.key("ctrl+z", "ctrl+z", "ctrl+z")
    assert game.played() == ["set"] and game.battle.board.state["B"].position.square == (3, 0)


def test_counters_and_specialties_are_at_hand_in_a_fighters_turn(table):
    own = {
        "counters": (CustomCounter("Motes", 9, 10),),
        "specialties": {"melee": (FreeSpecialty("against giants"),)},
    }
    game = table("AB", A=own)
    game.fill("at_hand.A.counter.0", "4")
    game.click_on("B")
    dice = game.battle.picker.plan().forecast.exchange.blow.attack.total
    game.click("at_hand.A.melee.0")
    game.click_on("B")
    assert game.state["A"].traits.counters[0].value == 4
    assert rolls(game)[0].pool.dice.total == dice + 1


def test_enter_plays_the_action_after_a_tick_and_a_stunt(table):
    game = table("AB", A={"specialties": {"melee": (FreeSpecialty("against giants"),)}})
    game.tab_to("at_hand.A.melee.0")
    game.key("space", "a", "ctrl+b", "2", "enter", "enter")
    assert rolls(game)[0].pool.dice.total == 10 + 1 + 2


def test_the_call_for_a_roll_is_copied_for_a_chat(table):
    game = table("AB", typed=("red",), A={"name": "*Nina*"})
    attack(game, "B")
    game.key("ctrl+p")
    assert r"Attack: \*Nina\* rolls 10 dice. It needs 6 successes." in pygame.scrap.get_text()


def test_a_pet_of_the_computers_rolls_its_own_dice_unless_all_are_typed(table):
    match = table("A.B.C", fighters={"C": "easy"}, typed=("red",)).match
    assert match.typed_for == ["A"]
    seat_players(match, Players({}, {"C": "easy"}, True, ("red", "blue")))
    assert match.typed_for == ["A", "B", "C"]


def test_a_battle_that_is_taken_up_in_the_computers_turn_waits(table):
    game = table("AB", sides={"blue": "plain"})
    attack(game, "B")
    game.match.play(End())
    game.app.routes.start_battle(match := load_match(game.match.file))
    game.wait(2000)
    assert len(match.history) == 2 and game.sees("waits for the game master")


def test_a_restart_asks_for_join_battle_and_can_be_called_off(fight):
    match = Match.of(find_scenario("duel"), {})
    game = fight(match)
    seat_players(match, Players(game_master=True, typed_dice=("red",)))
    game.battle.restart()
    game.key("escape")
    assert game.screen is game.battle
    game.battle.restart()
    enter(game, "0")
    assert game.screen.match.state.fighters[0].initiative.score == 3


def test_reinforcements_come_to_the_computers_side(table):
    game = table("A..B", sides={"blue": "plain"})
    game.click("gm.add")
    game.choose("add.like", "ogre")
    game.click_on((2, 0))
    assert game.state["ogre"].identity.side == "blue"


def test_the_lab_edits_this_very_battle(table):
    game = table("A..B")
    game.key("f9", "ctrl+3")
    game.choose("add.side", "green")
    game.click(game.screen.model.board.camera.at((1, 0)))
    game.click("to_battle")
    assert game.screen is game.battle and len(game.battle.board.state.fighters) == 3
    assert load_match(game.match.file).seats["green"].is_human
    game.click("undo")
    assert len(game.battle.board.state.fighters) == 2


def test_the_end_can_be_undone_and_comes_again(table):
    game = table("AB", A=CHAMPION | {"initiative": 40})
    for _ in range(2):
        game.click_on("B")
        game.battle.picker.choose_kind("decisive")
        game.click_on("B")
        game.wait_until(lambda: game.screen_name == "ResultScreen")
        game.key("escape", "ctrl+z")
        assert game.state.result is None and game.match.file.parent.name == "unfinished"


def test_undo_passes_over_the_answer_of_a_standing_order(table):
    window = {"orders": StandingOrders(clash="never")}
    game = table("AB", B={"initiative": 10}, window=window)
    attack(game, "B" if game.state.order.active == "A" else "A")
    game.wait_until(lambda: game.played() == ["attack", "react"])
    game.click("undo")
    assert game.played() == []


def test_a_board_can_be_emptied(table):
    game = table("AB")
    game.key("f7", "delete", "delete", "escape", "f4", "f8", "ctrl+z", "ctrl+z", "escape")
    assert len(game.state.fighters) == 2 and game.battle.picker.accepts_input


@pytest.mark.parametrize(("language", "text_scale"), [("it", 1), ("it", 2), ("en", 1.25)])
def test_it_all_fits(table, language, text_scale):
    window = {"language": language, "text_scale": text_scale}
    own = {"counters": (CustomCounter("Motes", 9, 10), CustomCounter("Willpower", 5))}
    game = table("AB", sides={"blue": "plain"}, typed=("red",), window=window, A=own)
    faults = game.misfits()
    for key in ("f7", "ctrl+3", "f8", "escape"):
        game.key(key)
        faults += game.misfits()
    for _ in range(2):
        game.click_on("B")
        faults += game.misfits()
    assert game.screen_name == "DiceDialog" and faults == []
