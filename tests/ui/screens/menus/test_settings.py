import click

from game.files.user.settings import StandingOrders


def test_the_data_folder_is_made_and_named_where_no_file_manager_starts(
    drive_app, home, monkeypatch
):
    monkeypatch.setattr(click, "launch", lambda _folder: 1)
    game = drive_app()
    game.click("settings")
    game.click("folder.open")
    assert game.sees(f"No file manager could be started. The folder is {home}")
    assert (home / "maps").is_dir()


def test_settings_apply_at_once_and_are_remembered(drive_app):
    game = drive_app()
    game.click("settings")
    game.choose("language", "it")
    assert game.sees("Impostazioni")
    game.choose("text", 150)
    game.choose("animation", "off")
    game.choose("clash", "favoured")
    game.tab_to("volume")
    game.key("left", "left")
    later = drive_app()
    settings = later.app.settings
    assert (later.window.text_scale, later.sees("Schermaglia")) == (1.5, True)
    assert (settings.volume, settings.animation) == (0.5, "off")
    assert settings.orders == StandingOrders(clash="favoured")
