from game.ui.kit import Button, Column, Dropdown, NumberField, Screen, Scroll


class LongForm(Screen):
    amount, fruit = 2, "apple"

    def view(self):
        field = NumberField("amount", self.amount, 0, 9, lambda n: setattr(self, "amount", n))
        fruits = {each: each.title() for each in ("apple", "pear", "quince", "plum", "fig")}
        rest = (Column(height=200) for _ in range(30))
        return Column(
            Button("elsewhere", "Elsewhere", lambda: None),
            Dropdown("fruit", fruits, self.fruit, lambda each: setattr(self, "fruit", each)),
            Scroll("page", field, *rest, grow=1),
        )


def test_what_is_typed_counts_though_its_field_has_been_scrolled_away(drive):
    form = drive(LongForm())
    elsewhere, page = form.point("elsewhere"), form.point("page")
    form.click("amount")
    form.type("5")
    form.wheel(page, -40)
    form.click(elsewhere)
    assert form.screen.amount == 5


def test_a_list_is_searched_by_first_letters_and_has_two_ends(drive):
    form = drive(LongForm())
    for keys, chosen in ((("p", "p"), "plum"), (("end",), "fig"), (("home",), "apple")):
        form.click("fruit")
        form.key(*keys, "enter")
        assert form.screen.fruit == chosen
