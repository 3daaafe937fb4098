from pathlib import Path

import pygame
import pytest

from game.ui.kit import Button, Canvas, Column, ConfirmDialog, Prerendered, Text
from game.ui.kit.window import FRAME_MS, Window


def blank(screen):
    return Text("blank")


def test_a_double_click_does_not_press_what_has_just_appeared(show, stub_screen):
    second = stub_screen(lambda s: Button("go", "Quit", s.record("quit")))
    driver, _ = show(lambda s: Button("go", "Play", lambda: s.window.push(second)))
    driver.double_click("go")
    assert driver.screen is second and second.calls == []
    driver.click("go")
    assert second.calls == ["quit"]


def test_a_screen_can_disarm_a_double_click_on_the_same_button(show):
    def view(screen):
        def end_turn():
            screen.calls.append("ended")
            screen.window.guard_double_click()

        return Button("end", "End turn", end_turn)

    driver, screen = show(view)
    driver.double_click("end")
    assert screen.calls == ["ended"]


def test_a_dialog_is_modal_and_escape_says_no(show):
    driver, screen = show(lambda s: Button("a", "A", s.record("a"), hotkey="a"))
    for answer in ("escape", "enter"):
        driver.window.push(ConfirmDialog("Sure?", "Really?", "Yes", screen.record(answer)))
        driver.click((5, 5))
        driver.key("a", answer)
    driver.key("escape")
    assert screen.calls == ["enter"] and driver.screen is screen


def test_enter_leave_and_resume_are_called(show, stub_screen):
    driver, first = show(blank)
    second = stub_screen(blank)
    second.enter, second.leave = first.record("enter"), first.record("leave")
    first.resume = first.record("resume")
    driver.window.push(second)
    driver.key("escape")
    assert first.calls == ["enter", "leave", "resume"]


def test_a_screen_may_ask_before_the_window_closes(show):
    driver, screen = show(blank)
    window = driver.window
    screen.may_quit = lambda: bool(
        window.push(ConfirmDialog("Quit?", "Unsaved", "Quit", window.quit))
    )
    driver.close_window()
    driver.click("confirm.yes")
    assert window.screens == []


def test_an_idle_window_neither_draws_nor_wakes_and_animation_only_draws(show):
    driver, screen = show(lambda s: Canvas("c", lambda *_: s.calls.append("painted")))
    driver.wait(5000)
    assert (driver.step(), screen.calls) == (None, ["painted"])
    screen.update = lambda now: screen.repaint() or now + 30
    assert driver.step() == driver.now + 30
    assert (screen.views, len(screen.calls)) == (1, 2)


def test_a_toast_expires(show):
    driver, _ = show(blank)
    driver.window.toast("Saved")
    assert driver.sees("Saved")
    driver.wait(4000)
    assert not driver.sees("Saved")


def test_a_dropped_file_is_handed_over(show):
    driver, screen = show(blank)
    driver.window.on_drop = screen.calls.append
    driver.drop("città.tmx")
    assert screen.calls == [Path("città.tmx")]


def test_errors_go_to_the_hook_and_only_a_broken_view_is_removed(show, stub_screen):
    driver, screen = show(lambda _: Column(Button("a", "A", lambda: 1 / 0)))
    driver.window.on_error = lambda error: screen.calls.append(type(error))
    driver.click("a")
    driver.window.push(stub_screen(lambda _: {}["view"]))
    driver.wait(500)
    assert screen.calls == [ZeroDivisionError, KeyError] and driver.window.screens == [screen]


def test_the_viewport_follows_the_size_and_the_text_scale(show):
    driver, screen = show(lambda s: Text("tight" if s.viewport.compact else "roomy"))
    driver.window.set_text_scale(2)
    assert (screen.viewport, driver.texts()) == ((640, 360), ["tight"])
    driver.resize((1920, 1080))
    assert screen.viewport == (768, 432)


def test_a_new_size_is_drawn_a_few_times_and_then_the_window_rests(show):
    driver, _screen = show(blank)
    driver.resize((1920, 1080))
    assert [driver.step() is None for _ in range(5)] == [False, False, False, True, True]


def test_the_loop_ends_with_the_last_screen(stub_screen):
    screen = stub_screen(blank)
    screen.update = lambda now: screen.close() if screen.views else now
    screen.leave = screen.record("left")
    Window().run(screen)
    assert screen.calls == ["left"]


@pytest.mark.parametrize(
    ("due", "event_at", "woken"), [(100, 0, 100), (None, 0, 500), (100, 40, 48)]
)
def test_the_loop_sleeps_a_frame_at_a_time_until_it_is_due_or_woken(
    stub_screen, monkeypatch, due, event_at, woken
):
    sleeps, updates = [], []
    window, screen = Window(clock=lambda: sum(sleeps)), stub_screen(blank)

    def sleep(ms):
        if sum(sleeps) < event_at <= sum(sleeps) + ms:
            window.wake()
        sleeps.append(ms)

    def update(now):
        updates.append(now)
        return screen.close() if now else due

    monkeypatch.setattr(pygame.time, "wait", sleep)
    screen.update = update
    window.run(screen)
    assert updates == [0, woken] and set(sleeps[:-1]) == {FRAME_MS}


def test_a_window_that_is_left_alone_dozes_until_an_event(stub_screen, monkeypatch):
    sleeps, looks = [], []
    window, screen = Window(clock=lambda: sum(sleeps)), stub_screen(blank)

    def events():
        looks.append(now := sum(sleeps))
        return [pygame.Event(pygame.USEREVENT)] if 4000 <= now < 4050 else []

    monkeypatch.setattr(pygame.time, "wait", sleeps.append)
    monkeypatch.setattr(pygame.event, "get", events)
    screen.update = lambda now: screen.close() if now > 5200 else None
    window.run(screen)
    each_second = [sum(at // 1000 == second for at in looks) for second in range(5)]
    assert each_second[3] < 25 and min(each_second[0], each_second[4]) > 55


def shrink(window):
    window.native.size = 960, 540


@pytest.mark.parametrize("change", [shrink, lambda window: window.set_full_screen(True)])
@pytest.mark.parametrize("when", ["key", "update", "layout"])
def test_no_frame_is_painted_at_an_old_size(show, change, when):
    painted = []

    def paint(surface, rect, _scale):
        painted.append((rect.size, surface.get_size()))

    driver, screen = show(lambda _: Prerendered("all", lambda: Canvas("c", paint)), text_scale=1.5)
    window = driver.window
    if when == "key":
        window.hotkeys["x"] = lambda: change(window)
    elif when == "update":
        screen.update = lambda _now: change(window)
    else:
        window.after_layout(lambda: change(window))
    driver.key("x")
    driver.step()
    assert painted[0][0] != painted[-1][0] and all(laid == real for laid, real in painted)


def test_a_toast_follows_the_text_scale(show):
    driver, _ = show(blank)
    driver.window.toast("Saved")
    driver.step()
    driver.window.set_text_scale(2)
    driver.step()
    assert driver.window.toasts.layer.scale == 2
