import pytest

from game.files.scenario.drills import drills
from game.files.user.settings import StandingOrders, open_settings
from game.ui.screens.menus.drills import DrillsScreen
from game.ui.screens.skirmish.screen import SkirmishScreen

DRILLS = {drill.id: drill for drill in drills()}


def started(drive_app, drill, **settings):
    game = drive_app(animation="off", **settings)
    game.click("drills")
    game.click(drill)
    if game.has("lesson.ok"):
        assert game.misfits() == []
        game.click("lesson.ok")
    return game


def settle(game, screen):
    game.wait_until(lambda: screen.picker.accepts_input or game.screen is not screen)
    game.wait(500)


def click_square(game, screen, square):
    game.click(screen.board.camera.at(square))


def perform(game, screen, command):
    """With the mouse, as a player would."""
    settle(game, screen)
    step, played = command.step(), len(screen.match.history)
    if command.do == "react":
        game.click(f"answer.{step['with']}")
    elif command.do == "dash":
        click_square(game, screen, command.to)
    else:
        game.click("end" if command.do == "end" else f"action.{command.action_id}")
        if "to" in step:
            click_square(game, screen, command.to)
        for field in step.keys() & {"item", "toward"}:
            game.choose(f"field.{field}", step[field])
    for last in ("confirm.yes", f"commit.{step.get('kind', 'withering')}", "commit"):
        if len(screen.match.history) == played and game.has(last):
            game.click(last)
    if command.do == "dash" and len(screen.match.history) == played:
        click_square(game, screen, command.to)
    assert screen.match.history[played].command.do == command.do


def solve(game, drill):
    screen = game.screen
    for command in drill.solution:
        perform(game, screen, command)
    game.wait_until(lambda: game.has("verdict.list"))


def test_one_drill_leads_to_the_next_whatever_the_standing_orders(drive_app):
    game = started(drive_app, "drill-clash", orders=StandingOrders(clash="never"), language="it")
    taken = "drill-clash", "drill-grapple", "drill-disarm"
    for drill in taken:
        assert (game.screen.drill.id, game.misfits()) == (drill, [])
        solve(game, DRILLS[drill])
        assert game.sees("Esercizio superato")
        game.click("verdict.onward")
    assert open_settings().value.drills_passed == taken


def test_the_last_drills_lead_to_the_skirmishes(drive_app):
    game = started(drive_app, "drill-technique")
    for drill in ("drill-technique", "drill-ledge", "drill-door"):
        solve(game, DRILLS[drill])
        game.click("verdict.onward")
    assert isinstance(game.screen, SkirmishScreen)


def test_the_first_launch_leads_to_the_first_drill_and_back_to_the_list(drive_app):
    game = drive_app(animation="off")
    game.click("offer.take")
    settle(game, game.screen)
    assert game.sees("Fixed dice") and game.sees("choose the withering attack")
    solve(game, DRILLS["drill-initiative"])
    game.key("escape")
    assert isinstance(game.screen, DrillsScreen)
    assert game.has("drill-initiative.passed") and not game.has("drill-clash.passed")
    assert game.sees("1 of 17 passed")


def test_a_wrong_move_says_so_and_can_be_retried(drive_app):
    game = started(drive_app, "drill-feint")
    screen = game.screen
    perform(game, screen, DRILLS["drill-feint"].solution[-1])
    assert game.sees("That has not done it")
    perform(game, screen, DRILLS["drill-initiative"].solution[1])
    game.wait_until(lambda: game.sees("Not this time"))
    assert open_settings().value.drills_passed == ()
    game.click("verdict.retry")
    solve(game, DRILLS["drill-feint"])
    assert game.sees("Drill passed")


def test_a_drill_fits_with_the_largest_text(drive_app):
    game = started(drive_app, "drill-shove", language="it", text_scale=2)
    settle(game, game.screen)
    assert game.misfits() == []
    game.screen.quit()
    game.step()
    assert game.misfits() == []


def test_the_menu_of_a_drill_offers_no_save_which_would_lose_its_dice_and_goal(drive_app):
    game = started(drive_app, next(iter(DRILLS)))
    game.key("escape")
    assert game.has("restart") and not game.has("save") and not game.has("concede")


def test_a_drill_shows_only_what_has_been_taught_though_every_key_works(drive_app):
    game = started(drive_app, "drill-initiative")
    settle(game, game.screen)
    game.key("a")
    assert [id for id in game.ids() if id.startswith(("action.", "first."))] == ["action.attack"]
    game.key("s")
    assert game.screen.picker.action.id == "shove"
    assert (
        {"attack", "wait", "slam"} < DRILLS["drill-grapple"].taught < DRILLS["drill-shove"].taught
    )


def test_two_clicks_on_the_enemy_play_the_kind_of_attack_that_the_tip_asks_for(drive_app):
    game = started(drive_app, "drill-initiative")
    screen = game.screen
    for command in DRILLS["drill-initiative"].solution:
        if command.do != "attack":
            perform(game, screen, command)
            continue
        for _click in range(2):
            settle(game, screen)
            click_square(game, screen, screen.match.state[command.target].position.square)
    game.wait_until(lambda: game.has("verdict.onward"))
    assert game.has("lineup")


@pytest.mark.parametrize(
    ("drill", "least", "squares"),
    [
        ("drill-initiative", 100, [(4, 3), (5, 3)]),
        ("drill-disarm", 50, [(5, 5), (5, 0)]),
        ("drill-hold", 80, [(3, 3), (10, 3)]),
        ("drill-shove", 80, [(4, 1), (8, 3)]),
        ("drill-ledge", 80, [(2, 3), (7, 3)]),
    ],
)
def test_the_camera_comes_as_close_as_the_lesson_allows(drive_app, drill, least, squares):
    game = drive_app(animation="off")
    game.app.routes.start_drill(DRILLS[drill], ())
    game.step()
    camera = game.screen.board.camera
    assert camera.size >= least
    assert all(camera.rect.contains(camera.rect_of(square)) for square in squares)
