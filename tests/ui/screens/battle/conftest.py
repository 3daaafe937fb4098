import pytest

from tests.ui.battle_driver import BattleDriver, staged_match

_WINDOW = ("size", "language", "text_scale", "animation", "orders", "auto_end")


@pytest.fixture
def fight():
    """`fight("AB", B={...}, language="it")`, or `fight(match)`, opens the battle screen."""
    games = []

    def start(match, **changes):
        options = {key: changes.pop(key) for key in _WINDOW if key in changes}
        match = staged_match(match, **changes) if isinstance(match, str) else match
        games.append(BattleDriver(match, **options))
        return games[-1]

    yield start
    for game in games:
        game.window.close()
