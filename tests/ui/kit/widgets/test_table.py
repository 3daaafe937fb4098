from game.ui.kit import Column, Screen, Scroll, Spacer, Table, TableColumn


class Page(Screen):
    def __init__(self):
        self.width = 0

    def view(self):
        table = Table([TableColumn(grow=1)] * 2, [["a", "some words that may wrap"]])
        return Column(Scroll("scroll", table, Spacer(2000), width=self.width))


def test_columns_that_share_the_room_fit_beside_a_scroll_bar_at_any_width(drive):
    page = Page()
    page.width = 300
    driver = drive(page)
    for page.width in range(340, 420, 6):
        driver.window.replace(page)
        assert driver.misfits() == [], page.width
