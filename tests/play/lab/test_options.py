import pytest

from game.play.lab.options_table import headings, option_rows
from tests.battle.techniques.using import knowing

DRAIN = "effects = [{ initiative = -2 }]"


def row_of(keys, drawing):
    rows = option_rows(knowing(keys, drawing), "B")
    return next(row for row in rows if row.option.command.action_id == "t")


@pytest.mark.parametrize(
    ("keys", "name", "swing"),
    [
        (f'roll = "none"; cost = 1; {DRAIN}', "T", "+1.0"),
        (f'target = "self"; area = 4; {DRAIN}', "T → B, D", "+4.0"),
        (
            f'target = "square"; area = 4; affects = "all"; {DRAIN}',
            "T → (2, 0) B and 2 more",
            "+2.0",
        ),
        ('target = "ally"; effects = [{ initiative = 3 }]', "T → C", "+3.0"),
        ('target = "self"; effects = [{ initiative = 3 }]', "T", "+3.0"),
    ],
)
def test_a_technique_has_a_row_that_says_whom_it_affects(keys, name, swing):
    row = row_of(keys, "CABD")
    assert (row.name, row.cells[headings().index("Swing") - 1]) == (name, swing)


def test_one_for_an_ally_is_refused_when_there_is_none():
    assert "ally" in row_of('target = "ally"; effects = [{ heal = 1 }]', "AB").refused
