"""The tournament's own machinery. Its figures are measured by the tool, not here."""

from random import Random

import pytest

from game.ai.bans import BANNABLE, NO_BANS
from game.ai.players import plan
from game.battle.battle import Battle
from game.files.scenario.reader import find_scenario
from game.play.jobs.inline import InlineExecutor
from tools.manual_tables import DOCS, markdown, write_table
from tools.tournament import head_to_head
from tools.tournament.bans import TrialCache, trials
from tools.tournament.earlier import ROOT, EarlierPlayer
from tools.tournament.tables import TABLES


def test_a_player_in_a_child_process_plans_as_it_does_in_this_one():
    battle = Battle.begin(find_scenario("bridge").setup, 1)
    with battle.opened() as world:
        planned = EarlierPlayer("normal", ROOT)(world, Random(0), NO_BANS)
    assert planned == plan("normal", battle.state(), 0)


@pytest.mark.parametrize("skirmish", ["duel", "tavern"])
def test_a_player_that_meets_itself_wins_one_of_each_pair_with_opposite_luck(skirmish):
    pair = head_to_head.pairings([skirmish], 2)
    first, second = (head_to_head.play(each, "plain", "plain", 1) for each in pair)
    assert first.won != second.won
    assert first.luck == pytest.approx(-second.luck) != 0


def test_a_run_plays_only_the_battles_that_it_has_not_kept(tmp_path):
    file, wanted = tmp_path / "scores.jsonl", head_to_head.pairings(["duel"], 4)
    first = head_to_head.scores(wanted[:2], "plain", "plain", 1, 1, file)
    assert head_to_head.scores(wanted, "plain", "plain", 1, 1, file)[:2] == first
    assert len(file.read_bytes().splitlines()) == 4


def test_bans_go_round_the_sides_that_lose_something_and_share_no_battle():
    feint = frozenset(["feint"])
    bans = {("duel", "red"): feint, ("duel", "blue"): feint, ("pit", "red"): NO_BANS}
    wanted = trials("default", bans, 3)
    assert [each.side for each in wanted] == ["red", "blue", "red"]
    assert len({each.control for each in wanted}) == 3


def test_a_ban_costs_the_side_that_has_it():
    bans = {("duel", "blue"): frozenset(BANNABLE)}
    cost = TrialCache(InlineExecutor(), 1).cost(trials("default", bans, 3))
    assert cost.b.count == 0 < cost.a.count


@pytest.mark.parametrize("table", TABLES)
def test_a_table_is_written_between_its_markers_alone(table, tmp_path):
    page, text = tmp_path / "page.md", (DOCS / TABLES[table]).read_text(encoding="utf-8")
    page.write_text(text, encoding="utf-8")
    write_table(page, table, list(markdown([("a", "b"), (1, 2)])))
    before, after = page.read_text("utf-8").split("| a | b |\n| --- | --- |\n| 1 | 2 |\n")
    assert before.endswith(f"{table} -->\n\n") and after.startswith("\n<!-- end -->")
    assert text.startswith(before) and text.endswith(after)
    assert (before + after).count("<!--") == text.count("<!--")
