import random

import pytest
from msgspec.structs import replace

from game.ai.advice.threat_map import threat_map
from game.battle.actions.attack import PlainAttack
from game.battle.actions.dash import Dash
from game.battle.actions.door import Door
from game.battle.actions.shove import Shove
from game.battle.battle import Battle
from game.battle.ecs.events import Fell
from game.model.edges import Edge
from game.model.position import Position
from tests.staging import staged

JUMPS = {"movement": {"jumps": True}}


def line(kind, x):
    return Edge(kind, ((x, 0), (x, 1)))


def columns(drawing, **changes):
    """Those of one row in which blue is threatened."""
    return sorted(x for x, _y in threat_map(staged(drawing, **changes).state(), "blue"))


def test_a_wall_or_a_cliff_keeps_a_sword_off_and_a_fence_does_not():
    assert columns("A....B", edges=[line("wall", 2)]) == [1]
    assert columns("A....B", levels="003333") == [1]
    assert columns("A....B", edges=[line("fence", 2)]) == [1, 2]


def test_an_enemy_jumps_only_where_the_rules_let_it():
    assert columns("A_...B") == []
    assert columns("A_...B", rules=JUMPS) == [2, 3, 4]


def test_an_enemy_opens_one_door_and_pays_for_stopping_at_it():
    row = "A.........B"
    assert max(columns(row, edges=[line("door", 1)])) == 8
    assert max(columns(row, edges=[line("door", 2)])) == 4
    assert max(columns(row, edges=[line("door", 1), line("door", 3)])) == 2


def test_an_enemy_runs_through_the_door_that_its_ally_opens():
    assert max(columns("AC........B", edges=[line("door", 2)])) == 9
    state = staged("AC........B", edges=[line("door", 2)]).state()
    assert threat_map(state, "blue")[8, 0].by == ("A", "C")


def test_the_high_ground_is_counted_as_in_the_forecast():
    battle = staged("A_B", levels="200", A={"weapon": "bow"})
    exact = battle.forecast(PlainAttack(target="B")).damage.mean(float)
    flat = threat_map(staged("A_B", A={"weapon": "bow"}).state(), "blue")[2, 0].drain
    assert flat < threat_map(battle.state(), "blue")[2, 0].drain == pytest.approx(exact, abs=0.01)


def test_a_fall_has_the_chance_of_the_shove_that_deals_it():
    battle = staged("AB.", levels="330", B={"health": (0,)})
    threat, odds = threat_map(battle.state(), "blue")[1, 0], battle.forecast(Shove(target="B"))
    falls = odds.chance(lambda branch: bool(branch.all(Fell)))
    assert threat.fall == (pytest.approx(falls), 3)
    assert (threat.out, threat.level) == (pytest.approx(falls), 3)


def test_there_is_no_fall_behind_a_fence_or_towards_the_enemy():
    fenced = staged("AB.", levels="330", edges=[line("fence", 2)])
    assert not threat_map(fenced.state(), "blue")[1, 0].fall.chance
    assert not threat_map(staged(".AB#", levels="0333").state(), "blue")[2, 0].fall.chance


@pytest.mark.parametrize(("effect", "levels"), [("push", "33330"), ("pull", "30033")])
def test_a_technique_that_hurls_from_afar_threatens_a_fall(effect, levels):
    known = '[techniques.t]\nname = "T"\nrange = 10\nroll = "attack"\n'
    known += f"effects = [{{ {effect} = 2 }}]"
    battle = staged("A_.B.", levels=levels, known=known, A={"techniques": ("t",)})
    assert threat_map(battle.state(), "blue")[3, 0].fall.levels == 3


def random_battle(rng):
    """B is walled in, so as to be in nobody's way."""
    size, rows = 7, ["A......", *["......."] * 6, "#######", "######B"]
    heights = [[rng.choice("0013") for _ in range(3)] for _ in range(3)]
    levels = ("".join(heights[y // 3][x // 3] for x in range(size)) for y in range(9))
    cut = rng.randint(1, 3)
    kinds = (rng.choice(("wall", "wall", "door", "fence")) for _ in range(size))
    edges = [Edge(kind, ((cut, y), (cut, y + 1))) for y, kind in enumerate(kinds)]
    return staged(
        " ".join(rows),
        levels=" ".join(levels),
        edges=edges,
        rules=JUMPS,
        A={"weapon": rng.choice(("sword", "bow"))},
    )


def positions_of_a_turn(state):
    """Each state that A's dashes can lead to."""
    battle = Battle(state)
    yield state
    for path in battle.reachable_paths("A").values():
        after = battle.forecast(*Dash.along(path)).branches[0].state
        if after.order.active == "A":
            yield after


def really_struck(state):
    """By the rules themselves, with B put on each square in turn."""
    b = state["B"]
    states = list(positions_of_a_turn(state))
    for each in list(states):
        for door in Battle(each).legal(Door.built_in):
            states += positions_of_a_turn(Battle(each).forecast(door).branches[0].state)
    found, floor = set(), {at for at in state.grid.squares() if state.grid.kind_at(at).walkable}
    for each in {(each.grid, each["A"].position): each for each in states}.values():
        for square in floor - found - {each["A"].position.square}:
            fighters = each["A"], replace(b, position=Position(square))
            if not Battle(replace(each, fighters=fighters)).check(PlainAttack(target="B")):
                found.add(square)
    return found - {state["A"].position.square}


@pytest.mark.parametrize("seed", range(8))
def test_the_threatened_squares_are_those_that_the_rules_let_an_enemy_strike(seed):
    state = random_battle(random.Random(seed)).state()
    assert set(threat_map(state, "blue")) == really_struck(state)
