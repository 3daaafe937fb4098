from game.ui.kit import Button, Column, Row, Span, Text


def test_a_tooltip_can_be_entered_or_followed_with_f1(show):
    def view(screen):
        tip = Text("See ", Span("Crash", link=screen.record("rule")))
        return Column(Row(Button("a", "Attack", tooltip=tip)))

    driver, screen = show(view)
    assert "See Crash" in driver.tooltip("a")
    driver.hover((5, driver.widget("a").rect.bottom + 1))
    driver.click("link:Crash")
    driver.key("tab", "f1")
    assert screen.calls == ["rule", "rule"]
