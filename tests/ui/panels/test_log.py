import pytest

from game.battle.actions.attack import PlainAttack
from tests.ui.battle_driver import BattleDriver, staged_match


@pytest.mark.parametrize("table", [True, False])
def test_dice_from_the_table_are_told_from_fixed_ones(table):
    match = staged_match("AB")
    match.play(PlainAttack(target="B", rolls={"attack": 0}, table=table))
    game = BattleDriver(match)
    assert (game.sees("Rolled at the table"), game.sees("were fixed")) == (table, not table)
