from game.ui import kit
from game.ui.kit import Button, Column


def test_a_canvas_gets_pointer_events_and_keeps_the_keys(show):
    def view(screen):
        board = kit.Canvas(
            "board",
            lambda *_: None,
            on_pointer=lambda event: screen.calls.append(event.kind),
            on_key=lambda key: screen.calls.append(key) or True,
            grow=1,
        )
        return Column(board, Button("b", "Shove"))

    driver, screen = show(view)
    driver.click("board")
    driver.drag("board", (9, 9))
    driver.click("b")
    driver.key("left")
    assert " ".join(screen.calls) == (
        "move press release click move press drag drag drag drag release leave left"
    )
