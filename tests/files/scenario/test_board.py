import pytest

from game.battle.battle import Battle
from game.battle.edits import DrawEdge, EraseEdge, Paint, SetLevel
from game.files.scenario.reader import find_scenario, read_scenario
from game.files.scenario.writer import ScenarioExport, scenario_toml
from game.model.edges import Edge
from game.model.message import BadInput
from game.model.terrain import Terrain
from game.text.say import say

FIGHTER = '[[fighter]]\nlike = "sparring"\nside = "red"\nat = [0, 0]\n'


def written(tmp_path, text):
    (path := tmp_path / "board.toml").write_text(f'grid = ["...", "..."]\n{text}\n{FIGHTER}')
    return path


def test_levels_and_edges_as_people_type_them(tmp_path):
    text = '''Livelli = """
       012

       000  """
    [edge]
    kind = "Porta"
    line = [[1, 0], ["1", "1,5"]]
    open = "yes"'''
    grid = read_scenario(written(tmp_path, text)).setup.grid
    assert grid.levels == ("012", "000")
    assert grid.edges == (Edge("door", ((1, 0), (1, 1.5)), open=True),)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('levels = "012"', "levels.rows"),
        ('levels = ["012", "01"]', "levels.ragged"),
        ('levels = ["012", "0²0"]', "levels.character"),
        ('[[edge]]\nkind = "wall"\nline = [[1, 0]]', "value.too_few"),
        ('[[edge]]\nkind = "wall"\nline = [[1, 0], [1e30, 0]]', "value.range"),
        ("[[edge]]\nline = [[1, 0], [1, 1]]", "value.missing"),
    ],
)
def test_a_bad_board_is_refused(tmp_path, text, code):
    with pytest.raises(BadInput) as refused:
        read_scenario(written(tmp_path, text))
    assert refused.value.cause.code == code
    assert say(refused.value.cause)


@pytest.mark.parametrize("over_a_map", [False, True])
def test_a_shaped_board_is_written_and_read_back(tmp_path, over_a_map):
    scenario = find_scenario("duel")
    battle, through = Battle.begin(scenario.setup, 1), ((0, 1.5), (3, 1.5))
    for edit in (
        SetLevel(level=2, squares=((2, 2),)),
        DrawEdge(kind="fence", line=((1, 1), (1, 3))),
        DrawEdge(kind="wall", line=through),
        DrawEdge(kind="door", line=((2, 2), (2, 3)), open=True),
        Paint(terrain=Terrain.OPEN, squares=((1, 1),)),
        EraseEdge(line=((1, 1), (1, 3))),
    ):
        battle.play(edit)
    map_path, path = scenario.map_path if over_a_map else None, tmp_path / "shaped.toml"
    export = ScenarioExport(name="Shaped", start=battle.state(), map_path=map_path)
    path.write_text(scenario_toml(export, path))
    read = read_scenario(path)
    again = Battle.begin(read.setup, read.seed)
    for step in read.steps:
        again.play(step.command)
    assert (again.state().grid, read.map_path) == (battle.state().grid, map_path)
