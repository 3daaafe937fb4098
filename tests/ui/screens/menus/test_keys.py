from game.ui.screens.menus.key_tables import key_tables
from tests.play.matches import comeback


def test_the_page_of_keys_has_those_of_the_replay_and_the_lab(drive_app):
    listed = {
        title: {key for keys, _meaning in table for key in keys}
        for title, table in key_tables().items()
    }
    game = drive_app()

    def unlisted(*titles):
        game.step()
        keys = {getattr(each, "hotkey", None) for each in game.screen.layer.placed} - {None}
        assert keys
        return keys.difference(*(listed[title] for title in ("Everywhere", *titles)))

    game.app.routes.show_replay(comeback())
    assert unlisted("Replays") == set()
    game.app.routes.open_lab()
    assert unlisted("Lab", "Your turn", "Actions") == set()
