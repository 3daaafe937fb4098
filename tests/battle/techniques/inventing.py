"""Random techniques that are valid, and battles in which everyone has a few."""

from typing import get_args

from msgspec.structs import replace

from game.model.technique_checks import check_technique
from game.model.techniques import (
    GIVEN_STATUSES,
    LIFTED_STATUSES,
    VERBS,
    Condition,
    CustomStatus,
    Effect,
    Forbidden,
    NewTerrain,
    OpposedRoll,
    PassiveTrigger,
    Repertoire,
    StatModifiers,
    Technique,
)

CUSTOM = ("s1", "s2")


def random_modifiers(random):
    stats = random.sample(StatModifiers.__struct_fields__, 2)
    return StatModifiers(**{stat: random.choice([-30, -3, -1, 1, 2]) for stat in stats})


def random_effect(random, verbs=VERBS):
    verb = random.choice(verbs)
    values = {
        "push": [0, 2, 7, "throw"],
        "pull": [3, 20],
        "status": [*CUSTOM * 3, *GIVEN_STATUSES],
        "lift": [*CUSTOM, *LIFTED_STATUSES],
        "initiative": [-9, -3, 2],
        "wounds": [1, 2],
        "heal": [1],
        "disarm": [0, 6],
        "grapple": [0, 4],
        "terrain": get_args(NewTerrain),
    }
    keys = {verb: random.choice(values.get(verb, [True]))}
    if verb == "status" and random.random() < 0.4:
        keys[random.choice(["until", "through"])] = random.choice(["user", "target"])
    return Effect(**keys, on=random.choice(["target"] * 4 + ["user"]))


def random_keys(random):
    choice = random.choice
    effects = tuple(random_effect(random) for _ in range(random.randint(0, 3)))
    if random.random() < 0.3:
        passive = {"action": "passive", "when": choice(["always"] * 6 + [*get_args(Condition)])}
        if effects:
            return passive | {"trigger": choice(get_args(PassiveTrigger)), "effects": effects}
        return passive | {"modifiers": random_modifiers(random), "aura": choice([None, 4])}
    return {
        "action": choice(["main", "main", "extra", "free"]),
        "cost": choice([0, 0, 2]),
        "cooldown": choice([0, 0, 1]),
        "uses": choice([None, None, 2]),
        "target": choice(["enemy", "enemy", "ally", "self", "square", "square"]),
        "range": choice([None, 4, 12]),
        "area": choice([None, None, 3]),
        "affects": choice(["enemies", "allies", "all"]),
        "roll": choice([None, "attack", "none", OpposedRoll(("wits", "brawl"), ("dodge",))]),
        "close": random.random() < 0.2,
        "dice": choice([0, -2, 3]),
        "damage": choice(["none", "none", "half", "full"]),
        "extra_damage": choice([0, 2]),
        "effects": effects,
    }


def random_technique(random, name):
    while check_technique(technique := Technique(name, name, **random_keys(random)), CUSTOM):
        pass
    return technique


def random_status(random, name):
    forbids = tuple(random.sample(get_args(Forbidden), random.randint(0, 2)))
    each_turn = (random_effect(random, ("initiative", "wounds", "heal")),) * random.randint(0, 1)
    return CustomStatus(name, name, "", "", random_modifiers(random), forbids, each_turn)


def with_random_techniques(setup, random):
    techniques = {
        name: random_technique(random, name) for name in ["t1", "t2", "t3", "t4", "t5", "t6"]
    }
    statuses = {name: random_status(random, name) for name in CUSTOM}

    def taught(entrant):
        traits = replace(entrant.profile.traits, techniques=tuple(random.sample([*techniques], 3)))
        return replace(entrant, profile=replace(entrant.profile, traits=traits))

    entrants = tuple(map(taught, setup.entrants))
    return replace(setup, entrants=entrants, repertoire=Repertoire(techniques, statuses))
