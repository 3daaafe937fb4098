"""A run's file."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.battle.actions.end import End
from game.files.user.company_runs import RunStore, run_files
from game.files.user.saves.format import read_save
from game.model.message import BadInput
from game.play.company.battles import begin_battle
from game.play.company.runs import new_run, open_run
from game.play.match.match import Seat, to_try_out
from game.play.match.saving import Recorder, match_of
from game.text.say import explain

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "companies" / "format-1.json"


def in_battle():
    run = replace(new_run("rose", "easy", 7), contract=0)
    store = RunStore(run)
    store.change(battle=Recorder(begin_battle(run)).save())
    return store


def test_it_opens_as_it_was_left_with_the_same_dice_to_come():
    store = in_battle()
    assert open_run(store.path).value == store.value
    assert begin_battle(store.value).state == store.value.battle.state


def test_a_run_of_the_first_format_opens_whole():
    run = open_run(FORMAT_1).value
    assert (run.company, len(run.chapters), run.friends) == ("boar", 2, ("Ada", "Bo"))
    assert all(each.techniques for each in run.members[:2])
    assert match_of(run.battle).state == run.battle.state


def test_a_position_that_is_taken_from_it_gets_other_dice():
    match = match_of(in_battle().value.battle)
    match.play(End())
    assert to_try_out(match.state, match.info).seed.value != match.state.seed.value
    tried = match.branched(1, {"red": Seat(), "blue": Seat("normal")})
    assert tried.state.seed.value != match.state.seed.value
    assert replace(tried.state, seed=match.state_at(1).seed) == match.state_at(1)
    assert not tried.info.keeps_its_dice


def test_a_second_window_does_not_write_over_the_first():
    first = in_battle()
    second = open_run(first.path)
    first.change(coin=1000)
    second.change(coin=2)
    assert sorted(open_run(each).value.coin for each in run_files()) == [2, 1000]


def spoilt(document, path, value):
    *inner, last = path.split(".")
    for key in inner:
        document = document[int(key) if key.isdigit() else key]
    document[last] = value


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("format", 2, "newer"),
        ("coin", -5, "coin"),
        ("coins", 5, "coins"),
        ("company", "wolves", "company"),
        ("difficulty", "cruel", "difficulty"),
        ("members", [], "members"),
        ("members.0.role", "dragon", "members[0].role"),
        ("members.0.weapon", "plate", "members[0].weapon"),
        ("members.0.wounds", 50, "members[0].wounds"),
        ("members.1.injuries", ["fever", "fever"], "members[1].injuries"),
        ("members.1.techniques", ["flying_kick"], "members[1].techniques"),
        ("wagon", [{"item": "barrel"}], "wagon"),
        ("contract", 9, "contract"),
        ("contract", None, "contract"),
        ("battle.state.order.round", -1, "order.round"),
        ("battle.format", 9, "newer"),
    ],
)
def test_a_damaged_one_is_refused_and_left_alone(path, value, words):
    file = in_battle().path
    spoilt(document := json.loads(file.read_bytes()), path, value)
    file.write_text(text := json.dumps(document))
    with pytest.raises(BadInput) as raised:
        open_run(file)
    assert file.name in explain(raised.value)
    assert words in explain(raised.value)
    assert file.read_text() == text


def test_one_that_is_cut_short_is_refused():
    file = in_battle().path
    file.write_bytes(file.read_bytes()[:900])
    with pytest.raises(BadInput):
        open_run(file)


def test_taken_for_a_save_it_says_what_it_is():
    with pytest.raises(BadInput) as raised:
        read_save(in_battle().path)
    assert "company's run" in explain(raised.value)
