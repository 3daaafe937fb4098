import pytest

from game.text.rulebook import rulebook


def opened(drive_app, number=None, **settings):
    game = drive_app(**settings)
    game.app.routes.show_rule(number)
    game.step()
    return game


def at_the_top(game, number):
    page = game.widget(f"chapter.{number.partition('.')[0]}").rect
    return 0 <= game.widget(f"rule.{number}").rect.top - page.top < page.height / 4


@pytest.mark.parametrize("text_scale", [1, 2])
def test_it_opens_at_the_rule_asked_for(drive_app, text_scale):
    game = opened(drive_app, "8.7", text_scale=text_scale)
    assert at_the_top(game, "8.7")


def test_a_rule_that_is_not_in_the_book_opens_its_first_page(drive_app):
    assert opened(drive_app, "8.99").sees("Contrasto puts two Italian")


def test_a_reference_is_a_link_and_there_is_a_way_back(drive_app):
    game = opened(drive_app, "8.11")
    game.click("link:§5.4")
    assert at_the_top(game, "5.4")
    game.key("backspace")
    assert game.screen.number == "8.11"


def test_the_contents_lead_to_a_chapter_and_then_its_rules(drive_app):
    game = opened(drive_app)
    game.click("contents.7")
    game.click("contents.7.2")
    assert at_the_top(game, "7.2")


def test_searching_by_keyboard_alone(drive_app):
    game = opened(drive_app)
    game.key("ctrl+f")
    game.type("tarpare")
    assert game.sees("1 rule matches")
    game.key("enter")
    assert at_the_top(game, "8.3")
    game.key("escape")
    assert not game.has("search")


@pytest.mark.parametrize(("language", "text_scale"), [("en", 1), ("it", 2)])
def test_every_chapter_fits(drive_app, language, text_scale):
    game = opened(drive_app, language=language, text_scale=text_scale)
    for number, rule in rulebook(language).items():
        if number == rule.chapter:
            assert (game.screen.number, game.misfits()) == (number, [])
            game.key("ctrl+pagedown")
