"""The shipped skirmishes and their maps hold what the manual promises."""

from functools import cache
from itertools import permutations
from xml.etree import ElementTree

import msgspec
import pytest

from game.battle.battle import Battle
from game.board.distances import NO_WAY, distances_beside, distances_into
from game.board.steps import can_stop_on
from game.files.content.rulesets import find_ruleset
from game.files.content.search_paths import SCENARIOS
from game.files.scenario.reader import find_scenario, scenario_of_map
from game.model.position import GROUND
from game.model.sections import BoardRules, MovementRules
from game.model.terrain import TERRAIN_KINDS, Terrain
from game.play.match.seating import with_ruleset
from game.play.skirmish.series import LISTED_LAST
from game.resources import ASSETS
from game.text.catalog import catalog
from tools.make_map import Sketch, write_map

SKETCHES = ASSETS.parent / "tools" / "sketches"
IDS = sorted(path.stem for path in SKETCHES.glob("*.toml"))
shipped = cache(find_scenario)


@pytest.fixture(params=IDS)
def skirmish(request):
    return shipped(request.param)


def sheets(skirmish):
    battle = Battle.begin(skirmish.setup, 1)
    return [(entrant, battle.sheet(entrant.id)) for entrant in skirmish.setup.entrants]


def test_they_range_from_a_duel_to_six_a_side_and_use_every_goal():
    every = [shipped(each) for each in IDS]
    squads = [tuple(each.sides.values()) for each in every]
    assert len({each.map_path for each in every}) == len(every) >= 8
    assert {(1, 1), (3, 3), (6, 6), (2, 2, 2)} <= set(squads)
    kinds = {goal.kind for each in every for goal in each.setup.goals.all}
    assert kinds == {"hold", "escape", "protect", "survive", "prevail"}


def test_every_skirmish_has_a_sketch():
    assert sorted(path.stem for path in SCENARIOS.shipped() if path.parent.name != "drills") == IDS


def test_the_clock_goes_to_the_healthier_side(skirmish):
    assert any(goal.kind == "prevail" and not goal.side for goal in skirmish.setup.goals.all)


@pytest.mark.parametrize("name", ["duel", "bridge"])
def test_the_fair_ones_are_mirror_images(name):
    setup = shipped(name).setup

    def mirrored(square):
        return setup.grid.width - 1 - square[0], square[1]

    red, blue = ([e for e in setup.entrants if e.side == side] for side in ("red", "blue"))
    assert all(row == row[::-1] for row in setup.grid.rows)
    assert [(e.profile, mirrored(e.position.square)) for e in red] == [
        (e.profile, e.position.square) for e in blue
    ]
    assert {(item, mirrored(at)) for item, at in setup.items} == set(setup.items)


def test_all_the_ground_can_be_walked_to(skirmish):
    setup = skirmish.setup
    grid, start = setup.grid.with_doors_open, setup.entrants[0].position.square
    way = distances_into(grid, setup.rules[BoardRules], GROUND, (start,), 0)
    footing = [square for square in grid.squares() if can_stop_on(grid.kind_at(square), GROUND)]
    assert [square for square in footing if way[square] >= NO_WAY] == []
    goal_squares = {square for goal in setup.goals.all for square in goal.squares}
    assert goal_squares | {at for _, at in setup.items} <= set(footing)


@pytest.mark.parametrize("name", LISTED_LAST)
@pytest.mark.parametrize("ruleset", ["default", "heroic"])
def test_those_with_ledges_allow_jumps_under_both_rules_of_the_card(name, ruleset):
    setup = with_ruleset(find_ruleset(ruleset), shipped(name)).setup
    assert setup.grid.levels
    assert setup.rules[MovementRules].jumps


@pytest.mark.parametrize("name", [each for each in IDS if each not in LISTED_LAST])
def test_on_flat_ground_the_sides_meet_within_two_rounds(name):
    skirmish = shipped(name)
    grid, rules = skirmish.setup.grid, skirmish.setup.rules[BoardRules]
    for one, other in permutations(skirmish.sides, 2):
        assert any(
            distances_beside(grid, rules, GROUND, a.position.square, 0)[b.position.square]
            <= sheet_a.move.total + sheet_b.move.total
            for a, sheet_a in sheets(skirmish)
            for b, sheet_b in sheets(skirmish)
            if (a.side, b.side) == (one, other)
        )


def test_whoever_faces_a_flyer_has_two_fighters_that_can_reach_it(skirmish):
    everyone = sheets(skirmish)
    winged = {entrant.side for entrant, sheet in everyone if sheet.stance.has_wings}
    for side in skirmish.sides:
        stances = [sheet.stance for entrant, sheet in everyone if entrant.side == side]
        answers = [stance for stance in stances if stance.has_wings or stance.weapon.range]
        assert len(answers) >= 2 or not winged - {side}


def test_the_map_has_safe_starts_for_custom_skirmishes(skirmish):
    game_map = skirmish.map
    assert not game_map.warnings
    assert len({start.at for start in game_map.starts}) == len(game_map.starts)
    for start in game_map.starts:
        terrain = game_map.grid.at(start.at)
        assert can_stop_on(TERRAIN_KINDS[terrain], GROUND)
        assert terrain is not Terrain.FIRE
    sides = [start.side for start in game_map.starts]
    assert min(sides.count(side) for side in sides) >= 4


def test_the_bare_map_fields_the_same_sides_and_each_fighter_has_a_start(skirmish):
    assert set(scenario_of_map(skirmish.map_path).sides) == set(skirmish.sides)
    starts = {(start.side, start.at) for start in skirmish.map.starts}
    assert {(each.side, each.position.square) for each in skirmish.setup.entrants} <= starts


def test_the_map_is_what_its_sketch_makes(skirmish, tmp_path):
    def without_tileset_path(path):
        root = ElementTree.parse(path).getroot()
        for tileset in root.iter("tileset"):
            tileset.set("source", tileset.get("source").rpartition("/")[2])
        return ElementTree.tostring(root)

    sketch = msgspec.toml.decode((SKETCHES / f"{skirmish.id}.toml").read_bytes(), type=Sketch)
    write_map(sketch, tmp_path / "made.tmx")
    assert without_tileset_path(tmp_path / "made.tmx") == without_tileset_path(skirmish.map_path)


def test_it_is_named_and_described_in_italian(skirmish):
    for text in (skirmish.name, skirmish.about, skirmish.map.name):
        assert catalog("it").get(("content", text)), text
