"""The examples of docs/techniques.md load, read as the page says, and do what they say."""

import re
from pathlib import Path

import pytest

from game.battle.actions.attack import PlainAttack
from game.battle.actions.end import End
from game.battle.actions.use import Use
from game.files.content.technique_files import read_technique_file
from game.model.techniques import VERBS, CustomStatus, Technique
from game.rules.bonus import Bonus
from game.text.techniques import technique_sentences
from tests.battle.techniques.using import HIT, MISS, scores, statuses, wounds
from tests.own_files import written
from tests.staging import picture, staged

PAGE = (Path(__file__).parents[3] / "docs" / "techniques.md").read_text(encoding="utf-8")
EXAMPLES = {
    id: (toml, " ".join(line[2:] for line in quote.splitlines()))
    for toml, id, quote in re.findall(
        r"```toml\n(\[techniques\.(\w+)\][^`]*)```\n\n((?:> .*\n)+)", PAGE
    )
}


def knowing(id, drawing, owner="A", **changes):
    changes[owner] = {"techniques": (id,), **changes.get(owner, {})}
    return staged(drawing, known=EXAMPLES[id][0], **changes)


def after(id, drawing, changes=None, **fields):
    battle = knowing(id, drawing, **(changes or {}))
    battle.play(Use(technique=id, react="none", **fields))
    return battle


def test_there_are_a_dozen_and_the_page_names_every_key():
    assert len(EXAMPLES) == 12
    structs = (Technique, CustomStatus, Bonus)
    keys = {*VERBS, *(key for each in structs for key in each.__struct_fields__)} - {"id"}
    reference = PAGE[PAGE.index("## Keys") :]
    assert {key for key in keys if not re.search(rf"`{key}\b", reference)} == set()


@pytest.mark.parametrize("id", EXAMPLES)
def test_each_is_a_whole_file_that_reads_as_the_page_says(id, tmp_path):
    toml, sentence = EXAMPLES[id]
    known = read_technique_file(written(tmp_path / "example.toml", toml))
    assert technique_sentences(known.techniques[id], known) == sentence


@pytest.mark.parametrize(
    ("id", "before", "fields", "then"),
    [
        ("hook", "A..B", {"target": "B", "rolls": HIT}, "AB.."),
        ("barge", "AB..#", {"target": "B", "rolls": HIT}, "A..B#"),
        ("whirl", ".BAD.", {"rolls": HIT}, "B.A.D"),
        ("firepot", "A....B", {"to": (3, 0)}, "A.^^^B"),
        ("step_in", "ACB", {"target": "C"}, "CAB"),
        ("vault", "A__.B", {"to": (3, 0)}, ".__AB"),
    ],
)
def test_those_that_change_the_board(id, before, fields, then):
    assert picture(after(id, before, **fields)) == then


def test_anyone_can_kick_low_at_two_dice_less():
    battle, kick = knowing("low_kick", "AB", owner="B"), Use(technique="low_kick", target="B")
    kicked, struck = (
        battle.forecast(each).exchange.blow for each in (kick, PlainAttack(target="B"))
    )
    assert kicked.attack.total == struck.attack.total - 2
    assert "prone" in statuses(after("low_kick", "AB", target="B", rolls=HIT), "B")


def test_a_taunt_that_wins_costs_three():
    assert scores(after("taunt", "A..B", target="B", rolls={"technique": 2, "resist": 0})) == [
        10,
        5,
    ]


def test_venom_wounds_as_the_turn_starts():
    battle = after("venom", "AB", target="B", rolls=HIT)
    battle.play(End())
    assert wounds(battle) == [0, 1]


def test_first_aid_heals_at_a_price():
    battle = after("first_aid", "AC.B", {"C": {"wounds": 3}}, target="C")
    assert (wounds(battle), scores(battle)[0]) == ([0, 0, 1], 8)


def test_a_banner_covers_the_ally_who_is_near():
    battle = knowing("banner", "A.CE.B")
    assert battle.sheet("C").defence.total == battle.sheet("E").defence.total + 1


def test_a_riposte_punishes_a_miss():
    battle = knowing("riposte", "AB", owner="B")
    battle.play(PlainAttack(target="B", rolls=MISS, react="none"))
    assert scores(battle) == [8, 8]
