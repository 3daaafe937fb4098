"""What the systems share: taking their own requests from the head of the agenda."""

from collections.abc import Callable
from typing import Any, ClassVar, get_type_hints

import esper

from game.battle.ecs.requests import FighterRequest
from game.battle.ecs.world import World
from game.battle.state.agenda import Request, Requests

Handler = Callable[[Any, World, Any], Requests | None]


class System(esper.Processor):
    """Each method with a `request` parameter handles the requests of that parameter's type.

    What it returns or yields is done next, before the rest of the agenda.
    """

    handlers: ClassVar[dict[type[Request], Handler]]

    def __init_subclass__(cls) -> None:
        methods = [each for name, each in vars(cls).items() if not name.startswith("_")]
        cls.handlers = {get_type_hints(method)["request"]: method for method in methods}

    def process(self, world: World) -> None:
        queue, handlers = world.queue, self.handlers
        while queue and (handler := handlers.get(type(queue[0]))):
            request = queue.popleft()
            if isinstance(request, FighterRequest) and world[request.fighter].out:
                continue
            if following := handler(self, world, request):
                queue.extendleft(reversed(tuple(following)))
