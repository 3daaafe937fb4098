from game.ui.kit.widgets.flex import distribute


def test_the_widest_shrinks_first():
    assert distribute(100, [20, 200, 30], [0, 0, 0], lambda _: 10, lambda _: 999) == [20, 50, 30]
