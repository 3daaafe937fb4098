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


def test_a_tooltip_that_must_cover_a_button_gives_way_to_it(show):
    def view(screen):
        tip = Text("See ", Span("Crash", link=screen.record("rule")))
        under = Button("under", "Defend", screen.record("defend"), grow=1)
        return Column(Button("a", "Attack", tooltip=tip), under, gap=0)

    driver, screen = show(view)
    driver.tooltip("a")
    covered = driver.point("link:Crash")
    assert driver.widget("under").rect.collidepoint(covered)
    driver.hover(covered)
    assert not driver.sees("Crash")
    driver.click(covered)
    assert screen.calls == ["defend"]
