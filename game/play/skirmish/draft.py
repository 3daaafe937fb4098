"""A custom skirmish while it is being set up: its map, its sides and their squads."""

import math
from collections.abc import Mapping
from random import Random
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from game.ai.players import DEFAULT_PLAYER
from game.battle.setup import Setup
from game.files.content.content import Content
from game.files.content.repertoires import known_repertoire
from game.files.scenario.fighters import RESERVED
from game.files.scenario.scenario import Scenario
from game.files.schema.keywords import one_of
from game.files.user.squads import (
    FEWEST_SIDES,
    LARGEST_SQUAD,
    MOST_POINTS,
    MOST_SIDES,
    CustomSide,
    Squads,
)
from game.model.message import Message, message
from game.play.match.match import HUMAN
from game.play.match.seating import default_players, player_or_default
from game.play.skirmish.deployment import room_on

POINTS_STEP = 5
COLOURS = ("red", "blue", "green", "violet")
_DEFAULT_SQUAD_SIZE = 3
_RANDOM_TRIES = 12


def sides_on(board: Scenario) -> tuple[str, ...]:
    """The sides that a map has starts for, and then the rest of the default colours."""
    on_map = [start.side for start in board.starts if start.side not in RESERVED]
    colours_first = [side for side in COLOURS if side in on_map]
    return tuple(dict.fromkeys([*colours_first, *on_map, *COLOURS]))


def _median_cost(content: Content) -> float:
    return median(profile.cost for profile in content.roster.values() if profile.cost)


class Draft(Struct, frozen=True, kw_only=True):
    """`board` is the scenario that the bare map makes. `points` is what each squad may cost."""

    board: Scenario
    content: Content
    points: int
    custom_sides: tuple[CustomSide, ...] = ()
    goal: str | None = None
    """None for the map's own, or else none."""

    @classmethod
    def resumed(cls, board: Scenario, content: Content, last: Squads, rng: Random) -> "Draft":
        """As it was left, less what no longer exists; at first, two random squads."""
        default = math.ceil(_median_cost(content) * _DEFAULT_SQUAD_SIZE / POINTS_STEP) * POINTS_STEP
        draft = cls(board=board, content=content, points=last.points or min(default, MOST_POINTS))
        custom_sides = (
            CustomSide(
                player_or_default(custom_side.player),
                custom_side.team,
                draft.in_roster(custom_side.squad),
            )
            for custom_side in last.custom_sides
        )
        draft = replace(draft, custom_sides=tuple(custom_sides), goal=last.goal)
        while len(draft.custom_sides) < FEWEST_SIDES:
            draft = draft.with_side_added(rng)
        return draft

    def setup_for_roster(self) -> Setup:
        """The board's, with every technique that a recruit might bring."""
        setup = self.board.setup
        return replace(setup, repertoire=known_repertoire(setup.rules) | setup.repertoire)

    @property
    def sides(self) -> tuple[str, ...]:
        """The name of each of `custom_sides`."""
        return sides_on(self.board)[: len(self.custom_sides)]

    def with_content(self, content: Content) -> "Draft":
        """After a character has been kept. The board learns of the gear that came with it."""
        setup = replace(
            self.board.setup, armoury=self.board.setup.armoury.with_more(content.armoury)
        )
        return replace(self, content=content, board=replace(self.board, setup=setup))

    def in_roster(self, squad: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in squad if each in self.content.roster)

    def cost(self, squad: tuple[str, ...]) -> int:
        return sum(self.content.roster[each].cost for each in squad)

    def with_side_changed(self, index: int, **changes: object) -> "Draft":
        custom_sides = list(self.custom_sides)
        custom_sides[index] = replace(custom_sides[index], **changes)
        return replace(self, custom_sides=tuple(custom_sides))

    def with_side_added(self, rng: Random) -> "Draft":
        team = min(
            set(range(1, MOST_SIDES + 1)) - {custom_side.team for custom_side in self.custom_sides}
        )
        custom_side = CustomSide(
            DEFAULT_PLAYER if self.custom_sides else HUMAN, team, self.random_squad(rng)
        )
        return replace(self, custom_sides=(*self.custom_sides, custom_side))

    def without_side(self, index: int) -> "Draft":
        return replace(
            self, custom_sides=self.custom_sides[:index] + self.custom_sides[index + 1 :]
        )

    def with_players(self, players: Mapping[str, str], rng: Random) -> "Draft":
        """`players` are by side, each among the first of `sides_on`; the others get the default."""
        draft = self
        while not set(players) <= set(draft.sides):
            draft = draft.with_side_added(rng)
        seated = default_players(draft.sides) | dict(players)
        for index, side in enumerate(draft.sides):
            draft = draft.with_side_changed(index, player=seated[side])
        return draft

    def with_map_fighters(self, rng: Random) -> "Draft":
        """With a side for each that has starts, and the fighters that those name.

        Where only some of a side's starts name one, the rest are filled at random.
        """
        draft, starts = self, self.board.starts
        while len(draft.custom_sides) < min(len({start.side for start in starts}), MOST_SIDES):
            draft = draft.with_side_added(rng)
        for index, side in enumerate(draft.sides):
            typed = [start.fighter for start in starts if start.side == side]
            if named := [one_of(each, self.content.roster, "roster") for each in typed if each]:
                squad = self._filled(tuple(named[:LARGEST_SQUAD]), rng)
                draft = draft.with_side_changed(index, squad=squad[: len(typed)])
        highest_cost = max(draft.cost(custom_side.squad) for custom_side in draft.custom_sides)
        return replace(draft, points=min(max(draft.points, highest_cost), MOST_POINTS))

    def random_squad(self, rng: Random) -> tuple[str, ...]:
        """Of a few tries, the one that spends the most on different fighters."""
        tries = (self._filled((), rng) for _ in range(_RANDOM_TRIES))
        return max(tries, key=lambda squad: (self.cost(tuple(set(squad))), self.cost(squad)))

    def _filled(self, squad: tuple[str, ...], rng: Random) -> tuple[str, ...]:
        # The very cheap are not real fighters, and would otherwise pad out every squad.
        least = min(_median_cost(self.content) / 2, self.points / 2)
        eligible = [key for key, profile in self.content.roster.items() if profile.cost >= least]
        while choices := [key for key in eligible if not self.refusal(squad, key)]:
            squad += (rng.choice([key for key in choices if key not in squad] or choices),)
        return squad

    def refusal(self, squad: tuple[str, ...], recruit: str) -> Message | None:
        """Why this fighter cannot join that squad."""
        if len(squad) >= LARGEST_SQUAD:
            return message("custom.full", most=LARGEST_SQUAD)
        cost, left = self.cost((recruit,)), self.points - self.cost(squad)
        return message("custom.too_dear", cost=cost, left=max(0, left)) if cost > left else None

    def check_squad(self, squad: tuple[str, ...]) -> Message | None:
        if not squad:
            return message("custom.empty")
        over = self.cost(squad) - self.points
        return message("custom.over", over=over) if over > 0 else None

    def check(self) -> Message | None:
        """Why the fighters cannot be placed yet."""
        if len({custom_side.team for custom_side in self.custom_sides}) < FEWEST_SIDES:
            return message("custom.one_team")
        for custom_side in self.custom_sides:
            if refusal := self.check_squad(custom_side.squad):
                return refusal
        count, room = (
            sum(len(custom_side.squad) for custom_side in self.custom_sides),
            room_on(self.board.setup.grid),
        )
        return message("custom.no_room", count=count, room=room) if count > room else None
