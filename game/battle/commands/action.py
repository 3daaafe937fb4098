"""What a fighter can do: an `ActionSpec` as it is listed, and an `Action` once it is aimed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct, field

from game.battle.commands.command import Command, Target, check_fighters_exist
from game.battle.ecs.events import Declared
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Cost, Emit, RollContest, Spend
from game.battle.ecs.world import World
from game.battle.state.agenda import Reaction, Request, Requests
from game.battle.state.statuses import Capability
from game.model.grid import Square
from game.model.message import Message, message
from game.model.techniques import Technique
from game.rules.bonus import Bonus
from game.rules.contests import Contest
from game.rules.dice import Forced
from game.rules.initiative import is_crashed

if TYPE_CHECKING:
    from game.battle.commands.attack import Attack

Group = Literal["move", "attack", "maneuver", "technique", "grapple", "other"]
Targeting = Literal["none", "enemy", "ally", "fighter", "square"]
"""An `ally` is another one, and a `fighter` is any other."""

Choices = Mapping[str, Sequence[Any]]
"""The values that each field of a command can take. The first is the usual one."""


class Listing(Struct, frozen=True):
    """How an action is offered: among which others, by which rule, key and icon."""

    group: Group
    rule: str
    hotkey: str
    icon: str


class ActionSpec(Struct, frozen=True, kw_only=True, cache_hash=True):
    """An action as a value, which is all that the bar, the heat map and the search know of it.

    A built-in one is made from its command's class. Many can also share one command, each with
    its own `preset`, and then that command's `spec` says which is meant.
    """

    id: str
    command: type["Action"]
    listing: Listing
    targeting: Targeting = "none"
    cost: Cost = "main"
    capabilities: tuple[Capability, ...] = ("act",)
    """What no status of its user's may forbid."""
    has_attack_roll: bool = False
    plain: bool = False
    """Whether it is an attack whose blow is all there is to it."""
    prepares: bool = False
    """Whether all it does is help its user's next attack on the same target."""
    preset: tuple[tuple[str, Any], ...] = ()
    """The fields of the command that are fixed."""
    technique: Technique | None = None
    """The data that it was made from."""

    @property
    def aims_at_fighter(self) -> bool:
        return self.targeting not in ("none", "square")

    def check_turn(self, world: World, by: str | None = None) -> Message | None:
        """Why it is not for this fighter to act now."""
        active = world.order.active
        if world.result or active is None:
            return message("battle_over")
        if asked := world.pending:
            return message("not_your_turn.reaction", fighter=world[asked.target].name)
        if by is not None and by != active and not self.command.out_of_turn(world[by]):
            return message("not_your_turn", fighter=world[active].name)
        return None

    def check_actor(self, world: World, actor: Fighter) -> Message | None:
        """Why the actor cannot take it at all, however it is aimed."""
        return self.command.check_actor(self, world, actor)

    def cost_for(self, actor: Fighter) -> Cost:
        return "free" if self.command.is_free_for(actor) else self.cost

    def targets(self, world: World, actor: Fighter) -> list[Target]:
        """What it might be aimed at, legal or not."""
        if self.targeting == "none":
            return []
        if self.targeting == "square":
            return list(self.command.squares(self, world, actor))
        others = (other for other in world.standing() if other is not actor)
        if self.targeting == "fighter":
            return [other.id for other in others]
        team, allied = actor.team, self.targeting == "ally"
        return [other.id for other in others if (other.team == team) == allied]

    def choices(self, world: World, actor: Fighter, target: Target | None) -> Choices:
        """Its other fields, and what each might be."""
        fighter = world[target] if isinstance(target, str) else None
        return self.command.choices(world, actor, fighter)

    def aimed(self, target: Target | None = None, **fields: Any) -> "Action":
        if target is not None:
            fields["target" if isinstance(target, str) else "to"] = target
        return self.command(**dict(self.preset), **fields)

    def forms(self, world: World, actor: Fighter, target: Target | None) -> Iterator["Action"]:
        """Every way to take it against one target, legal or not, the usual one first."""
        choices = self.choices(world, actor, target)
        for values in product(*choices.values()):
            yield self.aimed(target, **dict(zip(choices, values, strict=True)))


class Action(Command, frozen=True, kw_only=True):
    """Something that a fighter does. `by` defaults to the one whose turn it is.

    `react` answers for the target beforehand; without it, or with `ask`, the target is asked.
    """

    by: str | None = None
    rolls: dict[str, Forced] = field(default_factory=dict)
    react: Reaction | Literal["none", "ask"] | None = None
    table: bool = False
    bonus: Bonus | None = None

    # A class with a `listing` is a built-in action, and these make up its `built_in` spec.
    listing: ClassVar[Listing]
    targeting: ClassVar[Targeting] = "none"
    cost: ClassVar[Cost] = "main"
    capabilities: ClassVar[tuple[Capability, ...]] = ("act",)
    has_attack_roll: ClassVar[bool] = False
    plain: ClassVar[bool] = False
    prepares: ClassVar[bool] = False
    built_in: ClassVar[ActionSpec]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "listing" in vars(cls):
            cls.built_in = ActionSpec(
                id=cls.do,
                command=cls,
                listing=cls.listing,
                targeting=cls.targeting,
                cost=cls.cost,
                capabilities=cls.capabilities,
                has_attack_roll=cls.has_attack_roll,
                plain=cls.plain,
                prepares=cls.prepares,
            )

    # What an action defines

    def spec(self, world: World) -> ActionSpec:
        return self.built_in

    @classmethod
    def check_actor(cls, spec: ActionSpec, world: World, actor: Fighter) -> Message | None:
        return actor.forbidden(*spec.capabilities) or _check_unspent(spec, actor)

    def check(self, world: World, actor: Fighter) -> Message | None:
        """Why an actor that may take it cannot do so with these fields."""
        return None

    def perform(self, world: World, actor: Fighter) -> Requests:
        raise NotImplementedError

    @classmethod
    def squares(cls, spec: ActionSpec, world: World, actor: Fighter) -> Iterable[Square]:
        """If it is aimed at a square: those within its range."""
        raise NotImplementedError

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        return {}

    @classmethod
    def is_free_for(cls, actor: Fighter) -> bool:
        """Whether this actor is spared its usual cost."""
        return False

    @classmethod
    def out_of_turn(cls, actor: Fighter) -> bool:
        """Whether this actor may take it during another's turn."""
        return False

    def subject(self, world: World, actor: Fighter) -> str | None:
        """The fighter that it is done to, whether or not it had to be aimed."""
        return self.target_id

    def as_attack(self, world: World) -> "Attack | None":
        """The attack that it comes down to, if it has one attack roll against one target."""
        return None

    # What follows from that

    def actor(self, world: World) -> Fighter:
        acting = self.by or world.order.active
        assert acting is not None
        return world[acting]

    def refusal(self, world: World) -> Message | None:
        spec = self.spec(world)
        if refusal := check_fighters_exist(world, self.by, self.target_id):
            return refusal
        if refusal := spec.check_turn(world, self.by):
            return refusal
        actor = self.actor(world)
        return spec.check_actor(world, actor) or self.check(world, actor)

    def requests(self, world: World) -> Requests:
        actor, spec = self.actor(world), self.spec(world)
        return (
            Emit(Declared(actor.id, self, self.subject(world, actor))),
            Spend(actor.id, spec.id, spec.cost_for(actor), spec.has_attack_roll),
            *self.perform(world, actor),
        )

    def contend(self, actor: Fighter, contest: Contest, *won: Request) -> RollContest:
        """A roll of this step's that is simply won or lost."""
        return RollContest(actor.id, self.bonus.on_contest(contest) if self.bonus else contest, won)

    def forced(self, world: World) -> Mapping[str, Forced]:
        return self.rolls

    def rolled_at_table(self, world: World) -> bool:
        return self.table


class FighterAction(Action, frozen=True, kw_only=True):
    """Aimed at a fighter."""

    target: str

    @property
    def aim(self) -> str:
        return self.target


class SquareAction(Action, frozen=True, kw_only=True):
    """Aimed at a square."""

    targeting: ClassVar[Targeting] = "square"
    to: Square

    @property
    def aim(self) -> Square:
        return self.to


def mains_left(fighter: Fighter) -> int:
    return 1 + sum(term.value for term in fighter.terms("extra_mains")) - len(fighter.turn.mains)


def check_can_pay(actor: Fighter, cost: int) -> Message | None:
    """Whoever pays Initiative for an action must keep at least 1."""
    if cost and is_crashed(actor.initiative.score - cost):
        return message("low_initiative", needed=cost + 1, initiative=actor.initiative.score)
    return None


def _check_unspent(spec: ActionSpec, actor: Fighter) -> Message | None:
    cost, turn = spec.cost_for(actor), actor.turn
    if cost == "extra" and turn.extra:
        return message("no_action.extra")
    if cost != "main" or not turn.mains:
        return None
    if mains_left(actor) <= 0:
        return message("no_action.main")
    if spec.id in turn.mains or (spec.has_attack_roll and turn.attacked):
        return message("no_action.repeated")
    return None
