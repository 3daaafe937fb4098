from game.ui.kit import Column, Text


def test_truncated_text_is_whole_in_its_tooltip(show):
    name = "Ada of the very long and winding name"
    driver, _ = show(lambda _: Column(Text(name, id="name", lines=1, width=120)))
    assert driver.tooltip("name") == name
