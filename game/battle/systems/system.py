"""What the systems share: taking their own requests from the head of the agenda."""

from collections.abc import Callable
from typing import Any, ClassVar, get_type_hints

import esper

from game.battle.ecs.requests import FighterRequest
from game.battle.ecs.world import World
from game.battle.state.agenda import Agenda, Request, Requests

Handler = Callable[[Any, World, Any], Requests | None]


class System(esper.Processor):
    """Each method with a `request` parameter handles the requests of that parameter's type.

    What it returns or yields is done next, before the rest of the agenda.
    """

    _handlers: ClassVar[dict[type[Request], Handler]]

    def __init_subclass__(cls) -> None:
        methods = [each for name, each in vars(cls).items() if not name.startswith("_")]
        cls._handlers = {get_type_hints(method)["request"]: method for method in methods}

    def process(self, world: World) -> None:
        agenda = world.agenda
        while agenda and (handler := self._handlers.get(type(agenda[0]))):
            request = agenda[0]
            lapsed = isinstance(request, FighterRequest) and world[request.fighter].out
            agenda = (*((not lapsed and handler(self, world, request)) or ()), *agenda[1:])
            world.put(Agenda(agenda))
