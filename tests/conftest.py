import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from game.text.catalog import ENGLISH, set_language

os.environ.update(
    SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", LANGUAGE="en"
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As the window does when it starts: what the imports made need not be swept again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own, and starts in English."""
    monkeypatch.setenv("CONTRASTO_HOME", str(tmp_path / "home"))
    set_language(ENGLISH)
    return tmp_path / "home"
