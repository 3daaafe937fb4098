"""The roster's own techniques, and the ruleset that turns them on."""

import pytest

from game.files.content.reader import shipped_content
from game.files.content.rulesets import default_ruleset, find_ruleset
from game.files.content.settling import settle
from game.model.icons import is_icon
from game.text.rulebook import rulebook
from tests.staging import staged

ROSTER = shipped_content().roster
SHIPPED = settle(shipped_content().definitions)
WITHOUT = ("sparring", "envoy")
ACTIVES = [each for each in SHIPPED.techniques.values() if not each.is_passive]


@pytest.mark.parametrize("fighter", ROSTER)
def test_a_fighter_has_one_active_and_one_passive_and_only_under_the_switch(fighter):
    def known(signatures):
        battle = staged("A.B", A={"like": fighter}, rules={"fighter": {"signatures": signatures}})
        state = battle.state()
        return [each.is_passive for each in state.techniques_of(state["A"])]

    assert known(True) == ([] if fighter in WITHOUT else [False, True])
    assert known(False) == []


def test_each_shipped_technique_has_one_owner():
    owned = [key for profile in ROSTER.values() for key in profile.traits.signature]
    assert sorted(owned) == sorted(SHIPPED.techniques)


def test_no_two_actives_are_alike():
    shapes = {
        (each.target, each.area is None, frozenset(e.status or e.verb for e in each.effects))
        for each in ACTIVES
    }
    assert len(shapes) == len(ACTIVES)


def test_half_of_the_actives_move_someone_change_the_ground_or_help_an_ally():
    def counts(technique):
        helps = technique.target == "ally" or technique.affects == "allies"
        return helps or any(map(technique.has, ("push", "pull", "swap", "leap", "terrain")))

    assert sum(map(counts, ACTIVES)) >= len(ACTIVES) / 2


def test_each_has_an_icon_of_its_own_and_an_id_that_a_user_would_not_pick():
    everything = [*SHIPPED.techniques.values(), *SHIPPED.statuses.values()]
    assert [each.id for each in everything if not is_icon(each.icon)] == []
    assert len({each.icon for each in everything}) == len(everything)
    assert [each.id for each in everything if each.id.isalpha()] == ["cinderfall", "earthshaker"]


def test_heroic_changes_only_rules_that_are_not_the_texts():
    ours = [
        span.text.split(" = ")[0]
        for rule in rulebook("en").values()
        if rule.number != "12.1" and ("mark", "T") not in {(s.style, s.text) for s in rule.spans}
        for span in rule.spans
        if span.style == "code"
    ]
    changes = find_ruleset("heroic").differences(default_ruleset())
    assert {f"{section}.{key}" for section in changes for key in changes[section]} <= set(ours)
    assert changes["fighter"]["signatures"]
    assert changes["tick"]["window"] <= 4
