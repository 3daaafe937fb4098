"""Random battles with every kind of fighter, terrain and action, and what must always hold.

`python -m tests.battle.playouts 5000` plays that many; the test suite plays a few.
"""

import sys
from collections import Counter
from random import Random

import msgspec
from msgspec.structs import replace

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.actions.charge import Charge
from game.battle.actions.end import End
from game.battle.actions.grapple import Grapple
from game.battle.actions.hold import Escape, Hold
from game.battle.actions.restrain import Restrain
from game.battle.battle import Battle
from game.battle.state.invariants import violations
from game.battle.state.repair import repaired
from game.battle.state.snapshot import BattleState
from game.files.content.rulesets import default_ruleset, find_ruleset
from game.model.edges import Edge
from tests.battle.techniques.inventing import with_random_techniques
from tests.staging import setup_of

WEAPONS = ["sword", "dagger", "greataxe", "bow", "staff", "unarmed", "runeblade"]
VARIANTS = [
    {},
    {"tick": {"window": 30}},
    {"tick": {"window": 3}, "attack": {"ties": "attacker"}, "shove": {"impact": 1}},
    {"movement": {"dash": "path"}, "board": {"chasm": "anyone"}, "trip": {"damage": "none"}},
    find_ruleset("literal").differences(default_ruleset()) | {"engage": {"cost": 2}},
    {"shove": {"collision": 3, "penalty": 1}, "feint": {"cost": 1}},
]


def random_setup(random):
    width, height = random.choice([(4, 3), (5, 4), (9, 3)])
    cells = random.choices(".:~*=#_^", [14, 1, 1, 3, 1, 1, 2, 1], k=width * height)
    fighters = {}
    for letter, index in zip(
        "ABCDE", random.sample(range(len(cells)), random.randint(2, 5)), strict=False
    ):
        terrain, cells[index] = random.choice("....*^"), letter
        fighters[letter] = fighter = {
            "terrain": terrain,
            "weapon": random.choice(WEAPONS),
            "carries": tuple(random.sample(WEAPONS[:4], random.randint(0, 1))),
            "mount": random.choice([None] * 9 + ["horse", "griffin", "carriage"]),
            "flies": random.random() < 0.3,
            "mob": random.random() < 0.3,
            "brawl": random.choice([3, 12]),
            "initiative": random.choice([None, 12]),
        }
        if fighter["flies"] and not fighter["mount"]:
            fighter["height"] = random.choice(["ground", "low", "high"])
    ground = [(i % width, i // width) for i, cell in enumerate(cells) if cell not in "#=_~"]
    items = [(item, random.choice(ground)) for item in ("barrel", "dagger", "horse")]
    rows = ["".join(cells[y * width : (y + 1) * width]) for y in range(height)]
    rules = random.choice(VARIANTS) | {"battle": {"rounds": 6}}
    return setup_of(" ".join(rows), rules=rules, items=items, **fighters)


def with_random_relief(setup, random):
    """Its lines keep to the corners of squares, and clear of the fighters' centres."""
    grid = setup.grid
    levels = ["".join(random.choices("000112345", k=grid.width)) for _ in grid.rows]
    edges = []
    for _ in range(random.randint(0, 6)):
        x, y = random.randint(0, grid.width), random.randint(0, grid.height)
        dx, dy = random.choice([(1, 0), (0, 1), (0, 2), (2, 1)])
        kind = random.choice(["wall", "fence", "door", "door"])
        edges.append(
            Edge(kind, ((x, y), (x + dx, y + dy)), kind == "door" and random.random() < 0.3)
        )
    rules = setup.rules.changed({"movement": {"jumps": random.random() < 0.8}})
    return replace(setup, rules=rules, grid=grid.with_levels(levels).with_edges(edges))


def random_command(battle, random):
    """Actions are drawn before their forms, and the rarely legal grips more often."""
    if battle.state().pending:
        return random.choice(battle.legal())
    favoured = (
        [Escape, Restrain, random.choice([Charge, Grapple, Hold])] if random.random() < 0.3 else []
    )
    favoured = [action.built_in for action in favoured]
    own = [each for each in battle.actions(battle.state().order.active) if each.technique]
    favoured += random.sample(own, len(own)) if own and random.random() < 0.5 else []
    for action in (*favoured, *random.sample(BUILT_IN_ACTIONS, len(BUILT_IN_ACTIONS))):
        if forms := battle.legal(action):
            return random.choice(forms)
    raise AssertionError("the decider has no legal command")


def check_invariants(state):
    assert list(violations(state)) == []
    assert replace(repaired(state), result=state.result) == state
    assert (state.decider is None) == (state.result is not None)


def outline(state, forecast):
    """All that a forecast tells exactly. With an area, that is not its user's Crash."""
    vague = forecast.by if len(forecast.affected) > 1 else None
    return state.grid, [
        (each.position, each.health, each.riding, each.id != vague and each.initiative.score > 0)
        for each in state.fighters
    ]


def play_out(seed, used, techniques=False, relief=False):
    """Every command is also forecast, undone, and replayed from a saved copy."""
    random = Random(seed)
    setup = random_setup(random)
    setup = with_random_relief(setup, random) if relief else setup
    battle = Battle.begin(with_random_techniques(setup, random) if techniques else setup, seed)
    for _ in range(2000):
        before = battle.state()
        check_invariants(before)
        if before.result:
            assert battle.check(End()).code == "battle_over"
            return
        command, mark = random_command(battle, random), battle.mark()
        used[getattr(command, "answer", command.do)] += 1
        forecast = battle.forecast(command)
        assert abs(sum(branch.chance for branch in forecast.branches) - 1) < 1e-9
        assert battle.state() == before
        events = battle.play(command)
        after = battle.state()
        if not after.pending and after.order.round == before.order.round:
            assert outline(after, forecast) in [
                outline(b.state, forecast) for b in forecast.branches
            ]
        battle.rollback(mark)
        assert battle.state() == before
        copy = Battle(msgspec.json.decode(msgspec.json.encode(before), type=BattleState))
        assert (copy.play(command), copy.state()) == (events, after)
        battle = copy
    raise AssertionError("the battle does not end")


if __name__ == "__main__":
    uses = Counter()
    for each in range(int(sys.argv[1])):
        play_out(each, uses, techniques=each % 2 == 1, relief=each % 4 > 1)
    print(dict(uses))
