from types import SimpleNamespace

import pytest

from tests.ui.app_driver import AppDriver
from tests.ui.driver import Driver


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr("game.ui.kit.keys.sys", SimpleNamespace(platform="darwin"))


@pytest.fixture
def drive():
    """`drive(screen, size=..., text_scale=...)` opens a window, which closes after the test."""
    drivers = []

    def start(*screens, **options):
        drivers.append(Driver(*screens, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.window.close()


@pytest.fixture
def drive_app():
    """`drive_app(size=..., **settings)` launches the game at its title; see `AppDriver`."""
    drivers = []

    def start(**options):
        drivers.append(AppDriver(**options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.window.close()
        driver.app.close()
