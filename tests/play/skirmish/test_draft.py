from random import Random

import pytest
from msgspec.structs import replace

from game.battle.state.goals import Goal
from game.files.content.reader import shipped_content
from game.files.content.search_paths import MAPS
from game.files.scenario.reader import scenario_of_map
from game.files.user.squads import LARGEST_SQUAD, CustomSide, Squads
from game.play.match.match import Match, Seat
from game.play.skirmish.custom import scenario_of_draft
from game.play.skirmish.draft import Draft
from game.play.skirmish.placement import Placement


def drafted(*custom_sides, map_id="bridge", points=100):
    board = scenario_of_map(MAPS.find(map_id))
    return Draft.resumed(
        board, shipped_content(), Squads(custom_sides=custom_sides, points=points), Random(1)
    )


def test_a_first_draft_is_ready_to_play():
    draft = drafted(points=None)
    assert draft.check() is None
    assert [(custom_side.player, custom_side.team) for custom_side in draft.custom_sides] == [
        ("human", 1),
        ("normal", 2),
    ]


@pytest.mark.parametrize("points", [12, 35, 50, 120])
def test_a_random_squad_spends_most_of_its_points_and_no_more(points):
    draft = drafted(points=points)
    costs = [draft.cost(draft.random_squad(Random(seed))) for seed in range(10)]
    assert all(0.7 * points <= cost <= points for cost in costs)


def test_a_squad_has_a_limit_of_points_and_one_of_size():
    draft = drafted(points=999)
    assert draft.refusal(("mob",) * LARGEST_SQUAD, "mob").code == "custom.full"
    exact = replace(draft, points=draft.cost(("ogre", "mob")))
    assert exact.refusal(("ogre",), "mob") is None
    assert exact.refusal(("ogre",), "ogre").code == "custom.too_dear"


@pytest.mark.parametrize(
    ("other", "code"),
    [
        (CustomSide("hard", 1, ("mob",)), "custom.one_team"),
        (CustomSide("hard", 2, ()), "custom.empty"),
        (CustomSide("hard", 2, ("no longer known",)), "custom.empty"),
        (CustomSide("hard", 2, ("ogre",) * 12), "custom.over"),
    ],
)
def test_a_draft_says_what_it_lacks(other, code):
    assert drafted(CustomSide("human", 1, ("mob",)), other).check().code == code


def test_fighters_take_their_sides_starts_and_the_clock_saves_no_loser():
    draft = drafted(
        CustomSide("human", 1, ("mob",) * 8), CustomSide("hard", 2, ("ogre",)), points=200
    )
    setup = scenario_of_draft(draft).setup
    red = {each.position.square for each in setup.entrants if each.side == "red"}
    assert len(red) == 8
    assert red > {start.at for start in draft.board.starts if start.side == "red"}
    assert setup.goals.all == (Goal("prevail"),)


def test_moving_onto_a_fighter_changes_places():
    placement = Placement(
        scenario_of_draft(
            drafted(CustomSide("human", 1, ("mob", "ogre")), CustomSide("hard", 2, ("mage",)))
        )
    )
    mob, ogre, _mage = (each.position.square for each in placement.scenario.setup.entrants)
    placement.move("mob", ogre)
    assert (placement.fighter_at(ogre), placement.fighter_at(mob)) == ("mob", "ogre")
    placement.reset()
    assert placement.fighter_at(mob) == "mob"


@pytest.mark.parametrize("path", MAPS.shipped(), ids=lambda path: path.stem)
def test_four_sides_in_two_teams_can_fight_on_every_shipped_map(path):
    custom_sides = (
        CustomSide("normal", 1 + index % 2, ("mob", "harpy", "lancer")) for index in range(4)
    )
    draft = drafted(*custom_sides, map_id=path.stem)
    match = Match.of(scenario_of_draft(draft), dict.fromkeys(draft.sides, Seat()), 1)
    assert len({each.identity.team for each in match.state.fighters}) == 2
    assert (len(match.state.fighters), match.state.result) == (12, None)
