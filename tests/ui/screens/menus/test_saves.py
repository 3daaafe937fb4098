import pytest

from game.files.user.saves.folder import files_in, folder_of, named_file
from game.play.match.autosave import autosave
from game.play.match.match import Seat
from game.play.match.saving import load_match, save_named
from tests.play.matches import ODD_NAME, played, staged_match

DISPLAYS = [((1280, 720), 1, "en"), ((1280, 720), 2, "it"), ((1280, 720), 1.25, "it")]
DISPLAYS += [((3840, 2160), 1, "it")]


def autosaved(match):
    autosave(match, pytest.fail)
    return match


def broken_save(name="broken.json"):
    folder_of("unfinished").mkdir(parents=True, exist_ok=True)
    (path := folder_of("unfinished") / name).write_text("{")
    return path


def test_an_unfinished_battle_is_continued_in_its_own_file(drive_app):
    match = autosaved(staged_match("A..B"))
    game = drive_app()
    game.click("saves")
    assert game.sees("Red: Ada · Blue: Bo")
    game.click("continue.0")
    assert (game.screen.match.state, files_in("unfinished")) == (match.state, [match.file])


def test_a_broken_save_is_listed_with_its_error_and_deleted_only_when_confirmed(drive_app):
    path = broken_save()
    game = drive_app()
    game.click("saves")
    assert game.sees("the save is damaged")
    assert not game.has("continue.0")
    game.tab_to("delete.0")
    game.key("enter", "enter")
    assert path.exists()
    game.click("delete.0")
    game.click("confirm.yes")
    assert not path.exists()
    assert game.sees("Unfinished (0)")


def test_a_save_that_is_damaged_after_it_was_listed_is_refused(drive_app):
    match = autosaved(staged_match("A..B"))
    game = drive_app()
    game.click("saves")
    match.file.write_text("[]")
    game.click("replay.0")
    assert game.sees("This save cannot be opened")


def test_a_long_list_comes_a_page_at_a_time(drive_app):
    for number in range(21):
        broken_save(f"{number}.json")
    game = drive_app()
    game.click("saves")
    assert not game.has("delete.20")
    game.click("more")
    assert (game.focus, game.has("more")) == ("delete.20", False)


def test_saving_under_a_name_asks_before_replacing(drive_app):
    first, second = staged_match("A..B"), staged_match("A.B")
    game = drive_app()
    for match in (first, second):
        game.app.routes.save_as(match)
        game.step()
        game.type("Città")
        game.key("enter")
    assert load_match(named_file("città")).state == first.state
    game.click("confirm.yes")
    assert load_match(named_file("città")).state == second.state
    assert game.sees("Saved as “Città”")


def test_the_mouse_alone_saves_under_the_name_offered_and_sees_a_write_error(drive_app, home):
    game = drive_app()
    game.app.routes.save_as(staged_match("A.B"))
    game.step()
    (home / "saves").parent.mkdir(exist_ok=True)
    (home / "saves").write_text("a file is in the way")
    game.click("save.ok")
    assert game.sees("cannot be written")
    assert game.misfits() == []
    (home / "saves").unlink()
    game.click("save.ok")
    assert files_in("named") == [named_file("Trial, round 1")]


@pytest.mark.parametrize(("size", "text_scale", "language"), DISPLAYS)
def test_every_screen_fits_and_shows_names_as_text(drive_app, size, text_scale, language):
    seats = {"red": Seat(name=ODD_NAME, wins=12, draws=1), "blue": Seat("normal", draws=1)}
    odd = {"name": ODD_NAME}
    crowd = staged_match(
        "AB CD", seats=seats, title=ODD_NAME, A=odd, C=odd | {"side": "green"}, D={"side": ODD_NAME}
    )
    *earlier, last = played(seats=seats).history
    ended = autosaved(played(seats=seats, plies=len(earlier)))
    ended.play(last.command)
    save_named(autosaved(crowd), ODD_NAME)
    broken_save()
    game = drive_app(size=size, text_scale=text_scale, language=language)
    game.app.routes.show_saves()
    for category in ("unfinished", "finished", "named"):
        game.step()
        game.choose("category", category)
        assert game.has("delete.0")
        assert game.misfits() == []
    assert game.sees("[red]{0}%s\ufffd")
    for show in (
        game.app.routes.save_as,
        game.app.routes.show_summary,
        game.app.routes.show_replay,
    ):
        for match in (ended, crowd):
            show(match)
            game.step()
            assert game.misfits() == []
            assert not any("\x1b" in text for text in game.texts())
    game.click("take")
    assert game.misfits() == []
