from game.ui.kit import Button, Scroll


def test_focus_scrolls_into_view(show):
    driver, _ = show(lambda _: Scroll("list", *(Button(f"b{n}", "Go") for n in range(99))))
    driver.key("shift+tab", "up")
    widget = driver.widget("b97")
    assert driver.focus == "b97" and widget.clip.contains(widget.rect)
