"""The heat map against brute force: really put the fighters there, really move, and forecast."""

from random import Random

import pytest
from msgspec.structs import replace

from game.battle.actions.attack import PlainAttack
from game.battle.actions.charge import Charge
from game.battle.actions.dash import Dash
from game.battle.actions.shove import Shove
from game.battle.actions.throw import Throw
from game.battle.battle import Battle
from game.battle.edits import Drop, Place, Set
from game.model.edges import Edge
from game.play.lab.heat import HeatMap, HeatQuery
from game.play.lab.measures import reading_of
from game.play.lab.replies import ReplyFinder
from game.play.lab.reverse_paths import ReversePathfinder
from tests.battle.playouts import with_random_relief
from tests.battle.techniques.using import knowing, use
from tests.staging import setup_of, staged

FIELD = "..^...._. .A..=..#. ....B..#. .:.#..^.. ....__..D"


def heat(battle, *query, **options):
    found = HeatMap(battle.state(), HeatQuery(*query, **options))
    assert found.work()
    return found


def brute_force(state, query, square):
    battle, action = Battle(state), query.action
    place = Place(fighter="B" if query.inverted else "A", at=square)
    if battle.check(place):
        return None
    battle.play(place)
    paths = [Dash.along(path) for path in battle.reachable_paths("A").values() if not path.hurts]
    values = []
    for dashes in [(), *(paths if query.move_first and action.do != "charge" else ())]:
        mark = battle.mark()
        for dash in dashes:
            battle.play(dash)
        if battle.check(action) is None:
            values.append(reading_of(battle.forecast(action), query.measure).rank)
        battle.rollback(mark)
    return max(values, default=None)


@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize(
    ("action", "weapon", "measure", "move_first"),
    [
        (Shove(target="B"), "sword", "hazard", False),
        (Shove(target="B"), "sword", "hazard", True),
        (PlainAttack(target="B"), "bow", "damage", False),
        (PlainAttack(target="B"), "bow", "effect", True),
        (Charge(target="B"), "sword", "damage", True),
    ],
)
def test_every_square_has_what_playing_there_would_give(
    action, weapon, measure, move_first, inverted
):
    slow = {"weapon": weapon, "athletics": 0, "dexterity": 2, "melee": 6}
    battle = staged(FIELD, A=slow, B={"initiative": 2}, rules={"charge": {"run": 4}})
    found = heat(battle, action, measure, move_first, inverted)
    assert len(found.cells) == 45
    assert sum(not cell.refusal for cell in found.cells.values()) >= 5
    for square, cell in found.cells.items():
        expected = brute_force(found.state, found.query, square)
        assert (None if cell.refusal else cell.rank) == pytest.approx(expected), square


def test_what_lies_on_the_ground_is_thrown_only_from_beside_it():
    battle = staged("..A.......B...", A={"athletics": 0, "dexterity": 2})
    battle.play(Drop(item="spear", at=(1, 0)))
    found = heat(battle, Throw(target="B", item="spear"), "damage", True, True)
    assert sum(not cell.refusal for cell in found.cells.values()) >= 3
    for square, cell in found.cells.items():
        expected = brute_force(found.state, found.query, square)
        assert (None if cell.refusal else cell.rank) == pytest.approx(expected), square


def test_a_refused_square_says_why():
    cells = heat(staged("A..B#"), Shove(target="B")).cells
    codes = [cells[x, 0].refusal and cells[x, 0].refusal.code for x in range(5)]
    assert codes == [*["out_of_reach.melee"] * 2, None, "heat.taken", "heat.no_footing"]


def test_the_best_square_for_a_reply_is_the_one_that_the_archer_cannot_see():
    rooted = {"weapon": "bow", "dexterity": 9, "mount": "carriage"}
    walled = staged(
        "####.## D=...A. ####B## ####.##",
        D=rooted,
        B={"weapon": "unarmed", "brawl": 0, "dexterity": 0},
    )
    found = heat(walled, PlainAttack(target="B"), "reply")
    assert found.best() == [(4, 3)]
    assert found.cells[4, 1].reply.by == "D"


def brute_force_of_aims(state, query, square):
    battle, action = Battle(state), replace(query.action, to=square)
    return None if battle.check(action) else reading_of(battle.forecast(action), query.measure).rank


@pytest.mark.parametrize(
    ("keys", "aim", "measure", "move_first", "inverted"),
    [
        ("range = 8; effects = [{ pull = 6 }]", "B", "hazard", False, False),
        ("range = 4; effects = [{ pull = 6 }]", "B", "hazard", True, True),
        ('range = 6; damage = "half"', "B", "damage", False, False),
        ('target = "ally"; range = 6; effects = [{ heal = 1 }]', "C", "effect", True, False),
        ('target = "self"; area = 4; effects = [{ push = 4 }]', None, "effect", True, False),
        (
            'target = "square"; range = 12; area = 3; effects = [{ push = 6 }]',
            (0, 0),
            "hazard",
            0,
            0,
        ),
    ],
)
def test_every_square_has_what_a_technique_would_give(keys, aim, measure, move_first, inverted):
    slow = {"athletics": 0, "dexterity": 0, "melee": 8}
    battle = knowing(keys, "..^...._. .A..=..#C ....B.D#. .:.#..^..", A=slow, B={"initiative": 2})
    found = heat(battle, use(aim), measure, move_first, inverted)
    check = brute_force_of_aims if found.query.is_of_aims else brute_force
    assert any(cell.value for cell in found.cells.values())
    for square, cell in found.cells.items():
        expected = check(found.state, found.query, square)
        assert (None if cell.refusal else cell.rank) == pytest.approx(expected), square


def test_an_area_counts_those_whom_it_takes_effect_on():
    keys = 'target = "square"; range = 20; area = 2; effects = [{ initiative = -1 }]'
    cells = heat(knowing(keys, "A..B.D.."), use((0, 0))).cells
    assert [cells[x, 0].value for x in range(8)] == [0, 0, 1, 1, 2, 1, 1, 0]


@pytest.mark.parametrize("aimed", ["range = 2", 'target = "self"; area = 2', 'target = "square"'])
def test_an_enemy_may_reply_with_a_technique(aimed):
    keys = f'{aimed}; roll = "none"; effects = [{{ initiative = -20 }}]'
    battle = knowing(keys, "A.B...D .......", owner="D", A={"initiative": 12})
    reply = heat(battle, PlainAttack(target="B"), "reply").cells[1, 0].reply
    assert (reply.by, reply.action, reply.loss) == ("D", "t", pytest.approx(20))


def test_the_replies_to_an_area_are_found_in_steps_and_come_out_the_same():
    battle = knowing('target = "self"; area = 2; roll = "attack"; damage = "half"', "BAD")
    with battle.opened() as world:
        expected = ReplyFinder().after(world, use())
    assert expected.loss > 0
    assert heat(battle, use(), "reply").cells[1, 0].value == pytest.approx(expected.loss)


def test_a_small_chance_of_the_chasm_ranks_above_a_likely_fire_and_a_fall_between():
    battle = staged("..^.. ..... _.BA. ..... .....", levels="22222 22222 22222 22222 22022")
    battle.play(Set(fighter="B", initiative=4))
    found = heat(battle, Shove(target="B"), "hazard")
    chasm, fall, fire, safe = (found.cells[at] for at in [(3, 2), (2, 1), (2, 3), (1, 2)])
    gravest = [cell.hazards.gravest for cell in (chasm, fall, fire, safe)]
    assert gravest == ["chasm", "fall", "fire", None]
    assert chasm.value < fire.value == fall.value
    assert chasm.rank > fall.rank > fire.rank > safe.rank
    assert found.best() == [(3, 2)]


def test_a_negligible_chance_of_the_chasm_ranks_below_real_harm_but_is_still_found():
    battle = staged("..^.. ..... _.BA. ..... .....")
    battle.play(Set(fighter="B", initiative=5))
    found = heat(battle, Shove(target="B"), "hazard")
    assert 0 < found.cells[3, 2].hazards.chasm < 0.01
    assert found.best() == [(2, 3)]
    assert found.best_by_hazard() == {"chasm": (3, 2), "fire": (2, 3)}


def test_a_fall_that_would_be_the_last_wound_counts_as_going_out():
    hazards = heat(staged("AB..", levels="9900"), Shove(target="B"), "hazard").cells[0, 0].hazards
    assert hazards.out == hazards.fall > hazards.chasm == 0


@pytest.mark.parametrize(("kind", "replier"), [("door", "D"), ("wall", None)])
def test_an_enemy_opens_a_door_to_reply(kind, replier):
    helpless = {"weapon": "unarmed", "brawl": 0, "dexterity": 0, "strength": 0}
    battle = staged("BA..D", B=helpless, D={"athletics": 6}, edges=[Edge(kind, ((3, 0), (3, 1)))])
    with battle.opened() as world:
        assert ReplyFinder().best(world, world["A"], [world["D"]]).by == replier
    assert battle.state().grid.edge_between((2, 0), (3, 0)) == kind


def on_random_ground(random, **attacker):
    cells = random.choices(".:=#_^", [16, 1, 1, 1, 3, 1], k=30)
    for letter, index in zip("ABC", random.sample(range(30), 3), strict=True):
        cells[index] = letter
    drawing = " ".join("".join(cells[start : start + 6]) for start in range(0, 30, 6))
    rules = {"charge": {"run": 2}, "movement": {"dash": random.choice(["line", "line", "path"])}}
    attacker = {"athletics": random.randint(0, 4), "dexterity": random.randint(1, 4), **attacker}
    setup = setup_of(drawing, rules=rules, A=attacker, B={"initiative": 2}, C={"initiative": 1})
    return Battle.begin(with_random_relief(setup, random), 1)


@pytest.mark.parametrize("seed", range(20))
def test_on_any_ground_the_paths_backwards_are_the_paths_forwards(seed):
    battle = on_random_ground(Random(seed))
    state, forwards = battle.state(), {}
    for start in state.grid.squares():
        moved = Battle(state)
        if not moved.check(place := Place(fighter="A", at=start)):
            moved.play(place)
            forwards[start] = {at for at, p in moved.reachable_paths("A").items() if not p.hurts}
    with battle.opened() as world:
        backwards = ReversePathfinder(world, world["A"])
        for end in forwards:
            starts = backwards.starts_reaching([end], forwards.keys() - {end})
            assert starts.keys() == {at for at, ends in forwards.items() if end in ends} - {end}


@pytest.mark.parametrize("seed", range(24))
def test_on_any_ground_every_square_has_what_playing_there_would_give(seed):
    random = Random(seed)
    action, weapon, measure = [
        (Shove(target="B"), "sword", "hazard"),
        (PlainAttack(target="B"), "sword", "effect"),
        (PlainAttack(target="B"), "bow", "damage"),
        (Charge(target="B"), "sword", "effect"),
    ][seed % 4]
    battle = on_random_ground(random, weapon=weapon)
    found = heat(battle, action, measure, move_first=seed % 3 > 0, inverted=seed % 3 == 2)
    for square, cell in found.cells.items():
        expected = brute_force(found.state, found.query, square)
        assert (None if cell.refusal else cell.rank) == pytest.approx(expected), square


@pytest.mark.parametrize("move_first", [False, True])
def test_an_aura_counts_only_in_the_squares_that_it_covers(move_first):
    archer = {"weapon": "bow", "athletics": 0, "dexterity": 1}
    keys = 'action = "passive"; aura = 2; modifiers = { attack = 3 }'
    battle = knowing(keys, "C.A..B.....", owner="C", A=archer)
    found = heat(battle, PlainAttack(target="B"), "effect", move_first)
    assert found.cells[1, 0].value > found.cells[9, 0].value
    for square, cell in found.cells.items():
        expected = brute_force(found.state, found.query, square)
        assert (None if cell.refusal else cell.rank) == pytest.approx(expected), square
