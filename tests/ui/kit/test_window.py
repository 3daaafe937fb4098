from pathlib import Path

import pygame
import pytest

from game.model.message import BadInput
from game.text.say import explain
from game.ui.kit import Button, Canvas, Column, Confirm, Text
from game.ui.kit.window import Window


def blank(screen):
    return Text("blank")


def test_a_double_click_does_not_press_what_has_just_appeared(show, sketch):
    second = sketch(lambda s: Button("go", "Quit", s.note("quit")))
    driver, _ = show(lambda s: Button("go", "Play", lambda: s.window.push(second)))
    driver.double_click("go")
    assert driver.screen is second and second.heard == []
    driver.click("go")
    assert second.heard == ["quit"]


def test_a_screen_can_disarm_a_double_click_on_the_same_button(show):
    def view(screen):
        def end_turn():
            screen.heard.append("ended")
            screen.window.guard_double_click()

        return Button("end", "End turn", end_turn)

    driver, screen = show(view)
    driver.double_click("end")
    assert screen.heard == ["ended"]


def test_a_dialog_is_modal_and_escape_says_no(show):
    driver, screen = show(lambda s: Button("a", "A", s.note("a"), hotkey="a"))
    for answer in ("escape", "enter"):
        driver.window.push(Confirm("Sure?", "Really?", "Yes", screen.note(answer)))
        driver.click((5, 5))
        driver.key("a", answer)
    driver.key("escape")
    assert screen.heard == ["enter"] and driver.screen is screen


def test_screens_hear_of_coming_and_going(show, sketch):
    driver, first = show(blank)
    second = sketch(blank)
    second.enter, second.leave = first.note("enter"), first.note("leave")
    first.resume = first.note("resume")
    driver.window.push(second)
    driver.key("escape")
    assert first.heard == ["enter", "leave", "resume"]


def test_a_screen_may_ask_before_the_window_closes(show):
    driver, screen = show(blank)
    window = driver.window
    screen.may_quit = lambda: bool(window.push(Confirm("Quit?", "Unsaved", "Quit", window.quit)))
    driver.close_window()
    driver.click("confirm.yes")
    assert window.screens == []


def test_an_idle_window_neither_draws_nor_wakes_and_animation_only_draws(show):
    driver, screen = show(lambda s: Canvas("c", lambda *_: s.heard.append("painted")))
    driver.wait(5000)
    assert (driver.step(), screen.heard) == (None, ["painted"])
    screen.update = lambda now: screen.repaint() or now + 30
    assert driver.step() == driver.now + 30
    assert (screen.views, len(screen.heard)) == (1, 2)


def test_a_toast_goes_by_itself(show):
    driver, _ = show(blank)
    driver.window.toast("Saved")
    assert driver.sees("Saved")
    driver.wait(4000)
    assert not driver.sees("Saved")


def test_a_dropped_file_is_handed_over(show):
    driver, screen = show(blank)
    driver.window.on_drop = screen.heard.append
    driver.drop("città.tmx")
    assert screen.heard == [Path("città.tmx")]


def test_errors_go_to_the_hook_and_only_a_broken_view_is_removed(show, sketch):
    driver, screen = show(lambda _: Column(Button("a", "A", lambda: 1 / 0)))
    driver.window.on_error = lambda error: screen.heard.append(type(error))
    driver.click("a")
    driver.window.push(sketch(lambda _: {}["view"]))
    driver.wait(500)
    assert screen.heard == [ZeroDivisionError, KeyError] and driver.window.screens == [screen]


def test_the_room_follows_the_size_and_the_text_scale(show):
    driver, screen = show(lambda s: Text("tight" if s.room.compact else "roomy"))
    driver.window.set_text_scale(2)
    assert (screen.room, driver.texts()) == ((640, 360), ["tight"])
    driver.resize((1920, 1080))
    assert screen.room == (768, 432)


def test_a_new_size_is_drawn_a_few_times_and_then_the_window_rests(show):
    driver, _screen = show(blank)
    driver.resize((1920, 1080))
    assert [driver.step() is None for _ in range(5)] == [False, False, False, True, True]


def test_the_loop_ends_with_the_last_screen(sketch):
    screen = sketch(blank)
    screen.update = lambda now: screen.close() if screen.views else now
    screen.leave = screen.note("left")
    Window().run(screen)
    assert screen.heard == ["left"]


def test_a_display_that_nobody_can_see_is_refused(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(BadInput) as refusal:
        Window()
    assert "no display" in explain(refusal.value)


def test_the_old_pygame_is_named(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(BadInput) as refusal:
        Window()
    assert "pip uninstall pygame" in explain(refusal.value)
