"""Staging a battle in which A has one technique, `t`."""

from game.battle.actions.use import Use
from tests.staging import staged

HIT, MISS = {"attack": 7, "damage": 4}, {"attack": 0}


def knowing(keys, drawing, more="", owner="A", **changes):
    """`keys` are those of its table, separated by semicolons, and `more` is further TOML."""
    changes[owner] = {"techniques": ("t",), **changes.get(owner, {})}
    known = "\n".join(["[techniques.t]", *keys.split("; "), *more.split("; ")])
    return staged(drawing, known=known, **changes)


def use(aim=None, **fields):
    aimed = {"target": aim} if isinstance(aim, str) else {"to": aim}
    return Use(technique="t", **aimed, **fields)


def refused(battle, command):
    refusal = battle.check(command)
    return refusal and refusal.family


def scores(battle):
    return [each.initiative.score for each in battle.state().fighters]


def wounds(battle):
    return [each.health.wounds for each in battle.state().fighters]


def statuses(battle, fighter):
    return list(battle.sheet(fighter).status)
