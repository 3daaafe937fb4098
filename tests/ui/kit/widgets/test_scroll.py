from game.ui import kit
from game.ui.kit import Scroll, Text


def log(screen):
    rows = (kit.Cached(n, lambda n=n: Text(f"row {n}", id=f"row{n}")) for n in range(screen.rows))
    return Scroll("log", *rows, stick_to_end=True)


def in_sight(driver, id):
    widget = driver.widget(id)
    return widget.clip.contains(widget.rect)


def test_a_log_sticks_to_its_end_until_scrolled_away(show):
    driver, screen = show(log, rows=300)
    assert len(screen.layer.placed) < 80
    screen.rows = 400
    screen.refresh()
    assert in_sight(driver, "row399")
    driver.wheel("log", 3)
    screen.rows = 500
    screen.refresh()
    assert in_sight(driver, "row385")


def test_the_scroll_bar_drags_and_keys_scroll(show):
    driver, _ = show(log, rows=300)
    driver.drag((1276, 715), (1276, 0))
    assert in_sight(driver, "row0")
    driver.key("tab", "end")
    assert in_sight(driver, "row299")
