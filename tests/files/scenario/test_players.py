import pytest

from game.ai.players import PLAYERS
from game.battle.setup import Opening
from game.files.scenario.reader import read_scenario
from game.model.message import BadInput
from game.model.players import PLAYER_NAMES, Players
from game.play.launch import open_target
from game.play.match.match import HUMAN
from game.play.match.scene import played_on
from game.play.match.seating import players_of
from game.play.script.runner import run_script
from game.play.sim.playout import Matchup, commands_of
from game.text.say import explain
from tests.own_files import written

ENCOUNTER = """
grid = "....."
join_battle = true
fighter = [
    { id = "ada", side = "red", at = [0, 0], initiative = 40 },
    { id = "wolf", side = "red", at = [1, 0] },
    { id = "bo", side = "blue", at = [4, 0] },
]
"""


def encounter(tmp_path, players):
    return written(tmp_path / "inn.toml", f"{ENCOUNTER}\n[players]\n{players}")


def test_a_file_can_name_every_player():
    assert set(PLAYER_NAMES) == {HUMAN, *PLAYERS}


def test_a_battle_has_the_files_players_but_for_those_that_are_asked_for(tmp_path):
    typed = """Sides = { Red = "Easy", blue = "hard" }
fighters.Wolf = "normal"
game_master = "true"
typed_dice = ["RED"]"""
    match = open_target(encounter(tmp_path, typed), {"red": "human"})
    sides = {"red": "human", "blue": "hard"}
    assert players_of(match) == Players(sides, {"wolf": "normal"}, True, ("red",))


def test_join_battle_is_rolled_for_a_battle_and_not_for_the_steps(tmp_path):
    path = encounter(tmp_path, "")
    assert run_script(read_scenario(path)).battle.state()["ada"].initiative.score == 40
    assert open_target(path).state["ada"].initiative.score <= 3 + 2 * 2


@pytest.mark.parametrize(
    ("typed", "place", "meant"),
    [
        ('sides.rde = "hard"', "players.sides", '"red"'),
        ('sides.red = "hrad"', "players.sides", '"hard"'),
        ('fighters.wolff = "hard"', "players.fighters", '"wolf"'),
        ('typed_dice = ["bleu"]', "players.typed_dice", '"blue"'),
        ("game_mastr = true", "players", '"game_master"'),
    ],
)
def test_a_typo_is_refused_with_its_place_and_what_was_meant(tmp_path, typed, place, meant):
    with pytest.raises(BadInput) as caught:
        read_scenario(encounter(tmp_path, typed))
    assert all(part in explain(caught.value) for part in ("inn.toml", place, meant))


def test_a_batch_rolls_join_battle_for_each_battle(tmp_path):
    scene = played_on(read_scenario(encounter(tmp_path, "")))
    players = dict.fromkeys(scene.sides, "plain")
    start, commands = commands_of(
        Matchup(start=scene.position, players=players, join_battle=True), 1
    )
    assert start["ada"].initiative.score == 0
    assert commands[0] == Opening(joins=dict.fromkeys(["ada", "wolf", "bo"]))
