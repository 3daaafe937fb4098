import pygame
import pytest
from PIL import Image

from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from tests.play.matches import comeback, played, staged_match


@pytest.fixture
def posting(drive_app):
    def start(match, **options):
        game = drive_app(**{"animation": "off"} | options)
        game.app.routes.post(match.history, match.state, match.info)
        game.step()
        return game

    return start


def copied(game):
    game.click("post.copy")
    return pygame.scrap.get_text()


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_a_battle_copies_its_last_turn(drive_app, by):
    match = staged_match("AB", A={"name": "*Ada*"})
    match.play(PlainAttack(target="B", rolls={"attack": 7, "damage": 2}))
    match.play(End())
    game = drive_app(animation="off")
    game.app.routes.start_battle(match)
    pygame.scrap.put_text("before")
    if by == "mouse":
        for button in ("menu", "post", "post.copy"):
            game.click(button)
    else:
        game.key("ctrl+p", "enter")
    assert game.sees("*Ada* attacks B: 7 successes (fixed beforehand) against Defence 5")
    assert pygame.scrap.get_text().splitlines()[1].startswith(r"\*Ada\* attacks B: 7 successes")


def test_the_blow_that_ends_a_battle_is_posted_from_its_result(drive_app):
    game = drive_app(animation="off")
    game.app.routes.start_battle(comeback())
    game.wait_until(lambda: game.screen_name == "ResultScreen")
    game.click("post")
    assert copied(game).endswith("Blue wins, with no one left to fight.")


def test_a_replay_tells_no_more_than_it_has_shown(drive_app):
    game = drive_app(animation="off")
    game.app.routes.show_replay(comeback())
    game.key("right", "right", "right")
    game.click("post")
    assert copied(game).endswith("Next is B, at Initiative 7.")


def test_the_lab_posts_before_and_after_its_first_action(drive_app):
    game = drive_app(animation="off")
    game.app.routes.open_lab()
    game.click("post")
    assert "Nothing has happened yet." in copied(game)
    game.key("escape", "enter", "ctrl+p")
    assert " shoves Ada" in copied(game)


def test_an_earlier_round_with_its_dice_is_saved_as_it_is_copied(posting, home):
    game = posting(played("duel"))
    game.choose("post.part", 1)
    plain = copied(game)
    game.click("post.dice")
    game.key("ctrl+s", "enter")
    assert plain.startswith("The Duel, round 1\nJoin Battle: ")
    assert len(copied(game)) > len(plain)
    assert (home / "exports/the_duel_round_1.txt").read_text("utf-8") == copied(game) + "\n"


def test_a_picture_has_the_caption_that_was_typed(posting, home):
    game = posting(comeback())
    game.choose("post.medium", "picture")
    for name in ("first", "second"):
        game.click("post.save")
        game.fill("save.name", name)
        game.fill("post.caption", "The end of A")
    first, second = (Image.open(home / f"exports/{name}.png") for name in ("first", "second"))
    board, caption = (0, 0, 1600, 800), (0, 850, 1600, 900)
    assert first.crop(board).tobytes() == second.crop(board).tobytes()
    assert first.crop(caption).tobytes() != second.crop(caption).tobytes()


def test_an_animation_shows_its_progress_and_can_be_cancelled(posting, home):
    game = posting(staged_match("AB"), animation="normal")
    game.choose("post.medium", "animation")
    game.wait(200)
    game.key("ctrl+s", "enter")
    game.wait_until(lambda: game.widget("recording.progress").share > 0)
    game.key("escape")
    assert game.screen_name == "PostDialog"
    assert not (home / "exports").exists()
    game.key("ctrl+s", "enter")
    game.wait_until(lambda: game.screen_name == "PostDialog")
    (file,) = (home / "exports").iterdir()
    assert game.sees(f"Written to {file}")
    assert Image.open(file).is_animated


def test_a_folder_that_cannot_be_written_is_reported_before_recording(posting, home):
    game = posting(comeback())
    (home / "exports").write_text("")
    game.choose("post.medium", "animation")
    game.key("ctrl+s", "enter")
    assert game.screen_name == "AnimationNameDialog"
    assert game.screen.error


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(("size", "text_scale"), [((1280, 720), 1), ((960, 540), 2)])
def test_everything_fits(posting, language, size, text_scale):
    game = posting(comeback(), language=language, size=size, text_scale=text_scale)
    for medium in ("text", "picture", "animation"):
        game.choose("post.medium", medium)
        assert game.misfits() == []
