"""Random edits, sensible or not."""

from msgspec.structs import replace

from game.battle import edits
from game.battle.state.goals import Goal
from game.battle.state.statuses import STATUS_KINDS, Ends
from game.files.content.reader import shipped_content
from game.model.gear import Armour, Mount, Weapon
from game.model.position import HEIGHTS
from game.model.terrain import Terrain
from game.model.traits import ABILITIES, ATTRIBUTES, CustomCounter, FreeSpecialty, Modifiers
from tests.battle.techniques.inventing import CUSTOM, random_status, random_technique

RULE_CHANGES = [
    {"prone": {"dice": 2, "covers": "attacks"}},
    {"tick": {"window": 30}},
    {"fighter": {"health": (0, 1)}},
    {"grapple": {"surcharge": 9}},
    {"board": {"chasm": "anyone"}, "movement": {"dash": "path"}},
    {"charge": {"run": 2}},
    {"fighter": {"signatures": True}},
    {"prone": {"dice": 99}},
]
NAMES = ["Zoë", 'The "Ox"', "a\\b", "{name}", "", "map = 'x'"]


def random_edit(state, random):
    pick, grid = random.choice, state.grid
    ids = [fighter.id for fighter in state.fighters] or ["nobody"]
    who, other, new = pick(ids), pick(ids), pick(["zed", "turn", "attack", "né", "x y"])
    at = random.randrange(grid.width + 1), random.randrange(grid.height)
    gear = [*state.armoury.ids(), "none", "wand"]
    weapon, item = pick([*state.armoury.weapons, "none"]), pick(gear)
    side, name = pick(["red", "blue", "green"]), pick(NAMES)
    profile = pick(list(shipped_content().roster.values()))
    # The Add tool first brings in any signature that the battle lacks.
    signature = tuple(state.repertoire.only(profile.traits.signature).techniques)
    profile = replace(profile, traits=replace(profile.traits, signature=signature))
    ends = pick([None, Ends(pick(["until", "through", "during"]), other)])
    known = [*state.repertoire.techniques, "t1"]
    technique = replace(
        random_technique(random, pick(["t1", "t2", "earthshaker", "shove"])),
        name=name or "T",
        everyone=random.random() < 0.3,
    )
    statuses = tuple(random_status(random, each) for each in CUSTOM)
    goals = [
        Goal("hold", pick([None, side]), pick([(), (at,)]), rounds=pick([1, 3])),
        Goal("escape", side, (at,)),
        Goal("escape", None, (at,), fighter=who),
        Goal("protect", fighter=pick([who, None])),
        Goal("survive", side, rounds=3),
        Goal("prevail"),
    ]
    makers = [
        lambda: edits.Add(id=new, side=side, at=at, profile=profile, initiative=pick([-2, 8])),
        lambda: edits.Add(id=new, side=side, at=at, profile=replace(profile, name=name)),
        lambda: edits.Copy(fighter=who, id=new, name=name, at=at),
        lambda: edits.Place(fighter=who, at=at),
        lambda: edits.Remove(fighter=who),
        lambda: edits.Set(fighter=who, initiative=pick([-3, 0, 1, 8, 12])),
        lambda: edits.Set(fighter=who, wounds=random.randrange(9), height=pick(HEIGHTS)),
        lambda: edits.Set(fighter=who, wounds=random.randrange(7), name=name, figure="ogre"),
        lambda: edits.Set(
            fighter=who, side=side, flies=pick([True, False]), mob=pick([True, False])
        ),
        lambda: edits.Set(
            fighter=who, traits={pick([*ATTRIBUTES, *ABILITIES]): random.randrange(12)}
        ),
        lambda: edits.Set(fighter=who, health=pick([(), (0, 0, 3), "ruleset"])),
        lambda: edits.Set(
            fighter=who,
            specialties=pick(
                [{}, {"melee": weapon, "dodge": ("mounted", FreeSpecialty("Rain", True))}]
            ),
            modifiers=Modifiers(parry=-1),
            counters=(CustomCounter("Motes", 3, 5),),
        ),
        lambda: edits.SetGear(fighter=who, weapon=weapon, carries=pick([None, (), (item,)])),
        lambda: edits.SetGear(fighter=who, armour=pick(["none", "plate", item])),
        lambda: edits.SetGear(fighter=who, mount=pick(["none", "griffin", "horse", item])),
        lambda: edits.SetGear(fighter=who, durability={pick(["sword", "leather"]): pick([0, 3])}),
        lambda: edits.Repair(fighter=who),
        lambda: edits.SetStatus(fighter=who, status=pick(sorted(STATUS_KINDS)), ends=ends),
        lambda: edits.SetStatus(
            fighter=who, status=pick(sorted(STATUS_KINDS)), other=other, stacks=2
        ),
        lambda: edits.SetStatus(fighter=who, status=pick(sorted(STATUS_KINDS)), on=False),
        lambda: edits.Bind(fighter=who, target=other, kind=pick(["grapple", "hold"])),
        lambda: edits.Bind(fighter=who, target=other, control=random.randrange(4)),
        lambda: edits.GiveTurn(fighter=who),
        lambda: edits.Paint(terrain=pick(list(Terrain)), squares=(at,)),
        lambda: edits.SetLevel(level=pick([0, 1, 3]), squares=(at,)),
        lambda: edits.DrawEdge(
            kind=pick(["wall", "fence", "door"]), line=(at, (at[0] + 1, at[1] + pick([0, 1])))
        ),
        lambda: edits.EraseEdge(line=pick([(at, at), *(edge.line for edge in state.grid.edges)])),
        lambda: edits.Drop(item=item, at=at),
        lambda: edits.Clear(at=at),
        lambda: edits.Define(weapon=Weapon(pick(["wand", "sword"]), name, "magic", 1, 8, range=8)),
        lambda: edits.Define(weapon=Weapon("dagger", "rock", size="object", kg=0.25)),
        lambda: edits.Define(armour=Armour(pick(["leather", "fur"]), name, 2, durability=4)),
        lambda: edits.Define(
            mount=Mount(pick(["griffin", "mule"]), name, flies=pick([True, False]))
        ),
        lambda: edits.Invent(techniques=(technique,), statuses=statuses),
        lambda: edits.Invent(techniques=(technique,), statuses=statuses[: pick([0, 2])]),
        lambda: edits.Invent(techniques=(replace(technique, damage="full"),), statuses=statuses),
        lambda: edits.Invent(forget=(pick(known),)),
        lambda: edits.Teach(fighter=who, techniques=tuple(known[: random.randrange(4)])),
        lambda: edits.Teach(fighter=who, techniques=(pick(known),)),
        lambda: edits.SetStatus(fighter=who, status=pick(CUSTOM), ends=ends),
        lambda: edits.SetRules(change=pick(RULE_CHANGES), name=pick([None, "Mine"])),
        lambda: edits.Ally(side=side, other=pick([None, "red", "blue", "green"])),
        lambda: edits.SetGoals(goals=tuple(random.sample(goals, random.randrange(3)))),
        lambda: edits.Reseed(seed=random.randrange(99)),
    ]
    return pick(makers)()
