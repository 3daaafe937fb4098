"""Why a technique is worth using, read from the events of its forecast."""

from collections.abc import Iterator

from game.battle.ecs import events as e
from game.battle.ecs.world import World
from game.battle.lookahead.forecast import Branch, Forecast
from game.battle.state.statuses import status_title
from game.model.message import Message, message

_WORTH_NAMING = 0.1
_BY_WEIGHT = (
    *("fall", "out", "burn", "grapple", "disarm", "unhorse", "ground", "harm", "heal", "status"),
    *("boon", "lift", "swap", "pull", "push", "sap", "inspire", "leap", "terrain"),
)

_Effect = tuple[str, str, str]
"""What happens, to whom, and the status that it concerns."""


def reason_for_technique(world: World, odds: Forecast) -> Message | None:
    """The weightiest of its likely effects, or None if its blow is all that there is to it."""
    assert odds.by
    team, chances = world[odds.by].team, dict[_Effect, float]()
    for branch in odds.branches:
        for effect in dict.fromkeys(_effects(world, team, branch)):
            chances[effect] = chances.get(effect, 0.0) + branch.chance
    likely = [effect for effect, chance in chances.items() if chance > _WORTH_NAMING]
    best = min(likely, key=lambda each: (_BY_WEIGHT.index(each[0]), -chances[each]), default=None)
    enemies = sum(world[name].team != team for name in odds.affected)
    allies = len(odds.affected) - enemies
    if max(enemies, allies) > 1 and not (best and best[0] in ("fall", "out")):
        if not enemies:
            return message("hint.allies", allies=allies)
        if enemies > 1:
            return message("hint.enemies", enemies=enemies)
    if best is None:
        return None
    what, whom, status = best
    return message(
        f"hint.{what}",
        chance=min(chances[best], 1.0),
        target=world[whom].name if whom else "",
        status=status_title(status, world.repertoire) if status else "",
    )


def _effects(world: World, team: str, branch: Branch) -> Iterator[_Effect]:
    """Only those that are to the user's good."""

    def is_foe(name: str) -> bool:
        return world[name].team != team

    for event in branch.events:
        match event:
            case e.WentOut(name, cause) if is_foe(name):
                yield "fall" if cause == "chasm" else "out", name, ""
            case e.Wounded(name, _, "fire" | "technique") if is_foe(name):
                yield "burn" if event.cause == "fire" else "harm", name, ""
            case e.Healed(name) if not is_foe(name):
                yield "heal", name, ""
            case e.ControlChanged(name, _, "won"):
                yield "grapple", branch.target or "", ""
            case e.ItemFlew(how="disarmed") if is_foe(event.owner):
                yield "disarm", event.owner, ""
            case e.Unhorsed(name) if is_foe(name):
                yield "unhorse", name, ""
            case e.ChangedHeight(name, fell=True) if is_foe(name):
                yield "ground", name, ""
            case e.StatusGained(name, status) if status.listed and status.kind != "onslaught":
                if not status.bond:
                    yield "status" if is_foe(name) else "boon", name, status.kind
            case e.StatusLost(name, status) if status.listed and not is_foe(name):
                yield "lift", name, status.kind
            case e.Moved(name, how="swapped") if name == branch.target:
                yield "swap", name, ""
            case e.Moved(name) if event.hurled and event.path:
                yield "pull" if event.how == "pulled" else "push", name, ""
            case e.Moved(how="leapt"):
                yield "leap", "", ""
            case e.InitiativeShifted(shift) if shift.reason == "technique":
                if is_foe(shift.fighter) == (shift.amount < 0):
                    yield "sap" if shift.amount < 0 else "inspire", shift.fighter, ""
            case e.TerrainChanged():
                yield "terrain", "", ""
