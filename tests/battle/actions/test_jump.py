import pytest

from game.battle.actions.dash import Dash, Jump
from game.battle.actions.hold import Hold
from game.battle.queries.paths import reachable_paths
from game.model.edges import Edge
from tests.staging import picture, staged

JUMPS = {"movement": {"jumps": True}}
OVER = Jump(to=(2, 0))


def across(kind, **more):
    return [Edge(kind, ((1, 0), (1, 1)), **more)]


@pytest.mark.parametrize(
    ("drawing", "board"),
    [
        *((f"A{between}..B", {}) for between in "_=^~C"),
        ("A...B", {"edges": across("fence")}),
        ("A...B", {"edges": across("door", open=True)}),
        ("A...B", {"levels": "10200"}),
        ("A...B", {"levels": "22000"}),
    ],
)
def test_a_jump_passes_over_and_costs_its_plain_length(drawing, board):
    battle = staged(drawing, rules=JUMPS, **board)
    battle.play(OVER)
    jumper = battle.state()["A"]
    assert (jumper.position.square, jumper.stride.metres, jumper.stride.dashes) == ((2, 0), 4, 1)
    assert (jumper.health.wounds, jumper.statuses.all) == (0, ())


@pytest.mark.parametrize(
    ("drawing", "changes", "code"),
    [
        ("A#..B", {}, "blocked.jump"),
        ("AD..B", {}, "blocked.jump"),
        ("A._.B", {}, "blocked.square"),
        ("A...B", {"edges": across("door")}, "blocked.jump"),
        ("A...B", {"levels": "02000"}, "blocked.jump"),
        ("A...B", {"levels": "01200"}, "blocked.too_high"),
        ("A...B", {"A": {"mount": "horse"}}, "no_action.jump"),
        ("A...B", {"A": {"flies": True, "height": "low"}}, "no_action.jump"),
    ],
)
def test_what_refuses_a_jump(drawing, changes, code):
    assert staged(drawing, rules=JUMPS, **changes).check(OVER).code == code


def test_a_holder_who_may_move_still_cannot_jump():
    battle = staged("A.. B..", rules=JUMPS | {"hold": {"holder_moves": True}}, B={"mob": True})
    battle.play(Hold(target="B", rolls={"attack": 12}))
    assert battle.check(OVER).family == "held"


def test_a_jump_down_three_levels_is_a_fall_of_two():
    battle = staged("A...B", levels="30000", rules=JUMPS)
    battle.play(Jump(to=(1, 0)))
    jumper = battle.state()["A"]
    assert (jumper.health.wounds, jumper.statuses.all[0].kind) == (1, "prone")


@pytest.mark.parametrize("dash", ["line", "path"])
def test_routes_jump_only_where_that_helps(dash):
    battle = staged("..A_..B", rules={"movement": {"jumps": True, "dash": dash}})
    with battle.opened() as world:
        paths = reachable_paths(world, world["A"])
        assert (4, 0) not in reachable_paths(world, world["A"], jumps=False)
    assert Dash.along(paths[0, 0]) == (Dash(to=(0, 0)),)
    assert Dash.along(paths[5, 0]) == (Jump(to=(4, 0)), Dash(to=(5, 0)))
    for command in Dash.along(paths[5, 0]):
        battle.play(command)
    assert picture(battle) == "..._.AB"


def test_a_route_takes_the_stairs_rather_than_fall_and_ends_with_a_fall():
    battle = staged("A.. ... ..B", levels="300 210 000", rules=JUMPS, A={"athletics": 9})
    with battle.opened() as world:
        assert reachable_paths(world, world["A"])[1, 0].fall == 0
    battle = staged("A...B", levels="30000", rules=JUMPS)
    with battle.opened() as world:
        paths = reachable_paths(world, world["A"])
    assert {end: path.fall for end, path in paths.items()} == {(1, 0): 2, (2, 0): 2}
