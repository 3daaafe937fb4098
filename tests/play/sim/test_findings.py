from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.actions.shove import Shove
from game.battle.battle import Battle
from game.play.lab.experiment import Experiment
from game.play.sim.batch import Batch
from game.play.sim.casualties import Casualty, CasualtyList
from game.play.sim.findings import endings, surprises, verdict
from game.play.sim.notable_battles import typical_battle, worst_battle
from game.play.sim.places import DeadlySquare, deadly_squares
from game.play.sim.playout import Matchup, commands_of, simulate
from game.play.sim.tally import Tally
from tests.ai.turns import SKILLED
from tests.staging import setup_of, staged

BRINK = Matchup(
    start=setup_of("AB_", rules={"board": {"chasm": "anyone"}}, A={"melee": 12, "initiative": 12}),
    players={"blue": "plain"},
)
DUEL = Matchup(
    start=setup_of("A..B", A=SKILLED, B=SKILLED), players={"red": "plain", "blue": "plain"}
)


def played(matchup, count):
    return matchup.position(), [simulate(matchup, number + 1) for number in range(count)]


def noted(battle, *commands):
    casualties = CasualtyList(battle.state())
    for command in commands:
        casualties.note(battle.play(command))
    return casualties


def test_a_last_blow_counts_only_the_wounds_that_it_needed():
    blow = PlainAttack(target="B", kind="decisive", rolls={"attack": 12, "damage": 10})
    casualties = noted(staged("AB", B={"wounds": 2}), blow)
    assert casualties.wounds == {"A": 0, "B": 5}
    assert casualties.casualties == [Casualty("B", "blow", (1, 0), 1, "attack")]


def test_a_fire_at_the_start_of_a_turn_is_nobodys_action():
    battle = staged("AB.", B={"wounds": 6, "terrain": "^"})
    assert noted(battle, End()).casualties == [Casualty("B", "fire", (1, 0), 1, None)]


def test_a_win_by_the_pit_is_told_as_one():
    start, records = played(BRINK, 12)
    assert verdict(start, Tally(records)).startswith("One-sided: Red wins")
    (finding,) = surprises(start, Tally(records))
    assert finding.startswith("B ends in the chasm in")
    assert finding.endswith("mostly after Shove, typically in round 1, most often at (2, 0).")
    assert next(endings(start, Tally(records))).endswith("typically in round 1)")


def test_a_few_battles_prove_no_advantage():
    start, records = played(BRINK, 2)
    assert (
        verdict(start, Tally(records)) == "Red won 100%, but with only 2 battles that may be luck."
    )


def test_the_fates_agree_with_the_battles_played_again():
    _start, records = played(DUEL, 8)
    ends = []
    for record in records:
        opening, commands = commands_of(DUEL, record.number)
        battle = Battle(opening)
        for command in commands:
            battle.play(command)
        ends.append(battle.state())
    tally = Tally(records)
    for fighter in "AB":
        assert tally.out(fighter).count == sum(not end[fighter].position for end in ends)
        wounds = sum(end[fighter].health.wounds for end in ends)
        assert tally.fates[fighter].mean_wounds == wounds / 8


def test_the_typical_battle_ends_as_most_do_and_the_worst_is_a_defeat():
    start, records = played(DUEL, 9)
    winners = [record.winner for record in records]
    assert typical_battle(records).winner == max(winners, key=winners.count)
    assert [worst_battle(start, records, team).winner for team in ("red", "blue")] == [
        "blue",
        "red",
    ]


def test_a_comparison_says_when_the_changed_maneuver_is_given_up():
    rules = BRINK.start.rules
    hopeless = rules.changed({"shove": {"penalty": 30}})
    experiment = Experiment.of_rules(replace(BRINK, seed=1), rules, hopeless, "red")
    (warning,) = experiment.warnings(Batch(experiment.matchups, 4, 0).finish())
    assert warning.startswith(f"In B the computer all but stopped using {Shove.__name__}.")


def test_the_findings_do_not_depend_on_the_order_in_which_battles_come_in():
    start, records = played(DUEL, 6)
    one, other = Tally(records), Tally(records[::-1])
    assert list(endings(start, one)) == list(endings(start, other))
    assert deadly_squares(one) == deadly_squares(other)


def test_a_square_that_takes_two_fighters_counts_the_battle_once():
    _start, (record,) = played(DUEL, 1)
    both = tuple(Casualty(each, "chasm", (1, 0), 1, None) for each in "AB")
    tally = Tally([replace(record, casualties=both), replace(record, casualties=both[:1])])
    assert deadly_squares(tally) == [DeadlySquare((1, 0), 1, "chasm")]
    assert deadly_squares(tally, "B") == [DeadlySquare((1, 0), 0.5, "chasm")]
