from unittest.mock import patch

from game.battle.actions.hide import Hide
from game.battle.actions.mount import MountUp
from game.ui.board.picking.planner import Planner
from tests.staging import staged


def test_a_dash_is_found_to_a_mount_and_to_cover():
    planner = Planner(staged("A....*..... ..........B", items=(("horse", (3, 1)),)))
    assert planner.readiness(MountUp.built_in).when == "after_a_dash"
    assert planner.readiness(Hide.built_in).when == "after_a_dash"
    assert [dash.to for dash in planner.lead_up(MountUp())] == [(2, 0)]
    assert [dash.to for dash in planner.lead_up(Hide())] == [(5, 0)]


def test_with_no_mount_about_no_square_is_tried_for_one():
    planner = Planner(staged("A.......... ..........B"))
    with patch.object(MountUp, "check", autospec=True, side_effect=MountUp.check) as check:
        assert planner.readiness(MountUp.built_in).when == "never"
        assert planner.lead_up(MountUp()) == ()
    assert check.call_count == 2
