from game.files.content.search_paths import SCENARIOS
from game.play.launch import open_target


def test_a_drill_named_on_the_command_line_is_played_as_a_drill(drive_app):
    game, last = drive_app(), SCENARIOS.shipped()[-1]
    game.app.routes.launch(open_target(last.stem))
    assert (game.screen_name, game.screen.match.info.scenario) == ("DrillScreen", last.stem)
