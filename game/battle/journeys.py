"""Everywhere that the turn's remaining dashes lead, and the way into reach for an action."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from game.battle import numbers
from game.battle.actions.dash import Dash
from game.battle.commands import Action
from game.battle.components import Stride
from game.battle.fighter import Fighter
from game.battle.moving import metres_left, next_dash, passage_for
from game.battle.world import World
from game.board.passage import Passage, Route, stops_within
from game.model.grid import Square
from game.model.message import Message
from game.model.position import Position
from game.model.sections import MovementRules

_CURED_BY_MOVING = ("out_of_reach", "no_sight", "too_short", "too_far", "blocked", "no_cover")


class Journey(Struct, frozen=True):
    """One or more dashes, and the metres that a further one could take afterwards."""

    routes: tuple[Route, ...]
    metres: int
    burns: bool
    metres_left: int

    @property
    def end(self) -> Square:
        return self.routes[-1].end

    def commands(self) -> tuple[Dash, ...]:
        return tuple(Dash(to=route.end) for route in self.routes)

    def drawbacks(self) -> tuple[bool, int, int]:
        return self.burns, len(self.routes), self.metres


def journeys(world: World, fighter: Fighter) -> dict[Square, Journey]:
    """The best way to each square: out of the fire, then in the fewest dashes, then shortest."""
    passage, rules = passage_for(world, fighter), world.rules[MovementRules]
    move, stride = numbers.move(fighter).total, fighter.stride

    def extended(journey: Journey, route: Route) -> Journey:
        routes, metres = (*journey.routes, route), journey.metres + route.metres
        left = next_dash(move, Stride(stride.metres + metres, stride.dashes + len(routes)), rules)
        return Journey(routes, metres, journey.burns or route.burns, left)

    staying = Journey((), 0, False, metres_left(world, fighter))
    first = passage.dashes(fighter.at, staying.metres_left)
    best = {square: extended(staying, route) for square, route in first.items()}
    cheapest = {fighter.at: staying, **best}
    # A dragged victim stands somewhere new after each dash, so those are taken one at a time.
    frontier = {} if passage.dragging else {s: j for s, j in best.items() if j.metres_left}
    farthest = max((each.metres + each.metres_left for each in frontier.values()), default=0)
    near = stops_within(passage.grid, passage.rules, passage.height, fighter.at, farthest)
    if all(s in passage.taken or (s in best and not best[s].burns) for s in near):
        return best
    while frontier:
        reached: dict[Square, Journey] = {}
        for journey in frontier.values():
            for route in _onward(passage, journey, cheapest):
                longer, known = extended(journey, route), cheapest.get(route.end)
                if known is None or (longer.burns, longer.metres) < (known.burns, known.metres):
                    cheapest[route.end] = reached[route.end] = longer
        for square, journey in reached.items():
            best[square] = min(best.get(square, journey), journey, key=Journey.drawbacks)
        frontier = reached
    return best


def _onward(passage: Passage, journey: Journey, cheapest: dict[Square, Journey]) -> Iterator[Route]:
    """The further dashes that might improve on what is known."""
    if not passage.straight:
        yield from passage.dashes(journey.end, journey.metres_left).values()
        return
    start, metres = journey.end, journey.metres_left
    for end, length in stops_within(
        passage.grid, passage.rules, passage.height, start, metres
    ).items():
        known = cheapest.get(end)
        if known and not known.burns and known.metres <= journey.metres + length:
            continue
        if route := passage.dash(start, end, metres):
            yield route


def imagine_arrival(fighter: Fighter, journey: Journey) -> None:
    """Put a fighter at a journey's end with the metres spent, inside `World.imagining`."""
    stride = fighter.stride
    fighter.put(Position(journey.end, fighter.height))
    fighter.put(Stride(stride.metres + journey.metres, stride.dashes + len(journey.routes)))


def moving_might_cure(refusal: Message) -> bool:
    return refusal.family in _CURED_BY_MOVING


def approach(world: World, action: Action, among: Iterable[Journey]) -> Journey | None:
    """The best of these journeys after which the action is legal."""
    actor = action.actor(world)
    for journey in sorted(among, key=Journey.drawbacks):
        with world.imagining():
            imagine_arrival(actor, journey)
            if action.refusal(world) is None:
                return journey
    return None
