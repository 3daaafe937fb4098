"""What every action with an attack roll shares."""

from typing import Any, ClassVar

from msgspec import field
from msgspec.structs import replace

from game.battle.commands.action import Action, Choices, Targeting
from game.battle.ecs.fighter import Fighter
from game.battle.ecs.requests import Declare, Strike
from game.battle.ecs.world import World
from game.battle.queries.attack_plan import plan_blow
from game.battle.queries.reach import Arms, check_enemy, check_in_reach
from game.battle.state.agenda import Requests
from game.battle.state.statuses import Capability
from game.model.gear import UNARMED
from game.model.message import Message, message
from game.model.ruleset import ManeuverRules
from game.model.terms import Term
from game.rules.blows import ATTACK_KINDS, AttackKind, Blow, Harm, Outcome, Share


class Attack(Action, frozen=True, kw_only=True):
    """Declared, perhaps answered, planned and rolled; on a hit, its effects follow the damage."""

    capabilities: ClassVar[tuple[Capability, ...]] = ("act", "attack")
    has_attack_roll: ClassVar[bool] = True
    answerable: ClassVar[bool] = True
    section: ClassVar[type[ManeuverRules] | None] = None

    def arms(self, world: World, actor: Fighter) -> Arms:
        return Arms(world.armoury.weapons[UNARMED])

    def harm(self, world: World) -> Harm:
        return "none"

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        blow = plan_blow(world, actor, target, self.arms(world, actor), self.harm(world))
        penalty = world.rules[self.section].penalty if self.section else 0
        return blow.with_dice(Term(-penalty, "penalty"))

    def after_roll(self, world: World, actor: Fighter, target: Fighter) -> Requests:
        """What follows the roll whether it hits, misses or is cancelled."""
        return ()

    def effects(self, world: World, actor: Fighter, target: Fighter, outcome: Outcome) -> Requests:
        """What follows a hit, once the damage is dealt and if the target is still on the board."""
        return ()

    def achieves(self, outcome: Outcome) -> bool:
        """Whether effects that follow this hit are what the action is for."""
        return True

    def is_all_blow(self, world: World) -> bool:
        """Whether a hit is all that it is for."""
        return self.plain

    def unanswered_step(self) -> dict[str, Any]:
        """As an `Ask` keeps it."""
        return replace(self, by=None, react=None).step()

    def later_shifts(self, world: World) -> list[int]:
        """The Initiative that its effects may give the target, or take from it."""
        return []

    def as_attack(self, world: World) -> "Attack":
        return self

    def check_declared(self, world: World, actor: Fighter) -> Message | None:
        """Why it could no longer be made, though its price is paid. The turn is taken as fresh."""
        return self.spec(world).check_actor(world, actor) or self.check(world, actor)

    def perform(self, world: World, actor: Fighter) -> Requests:
        yield Declare(actor.id, self)

    def victim(self, world: World, actor: Fighter) -> Fighter:
        subject = self.subject(world, actor)
        assert subject is not None
        return world[subject]

    def strike(self, world: World, actor: Fighter, counter: AttackKind | None = None) -> Strike:
        target = self.victim(world, actor)
        after_roll = tuple(self.after_roll(world, actor, target))
        return Strike(actor.id, self, target.id, after_roll, counter)


class AimedAttack(Attack, frozen=True, kw_only=True):
    """An attack on an enemy of the attacker's choice."""

    targeting: ClassVar[Targeting] = "enemy"
    target: str

    @property
    def aim(self) -> str:
        return self.target

    def check_side(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return check_enemy(actor, target)

    def check_arms(self, world: World, actor: Fighter) -> Message | None:
        mount = actor.riding and world.armoury.mounts[actor.riding.mount]
        if mount and mount.enclosed and self.arms(world, actor).is_close:
            return message("wrong_weapon.enclosed", mount=mount.name)
        return None

    def check_target(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return None

    def check_reach(self, world: World, actor: Fighter, target: Fighter) -> Message | None:
        return check_in_reach(world, actor, target, self.arms(world, actor))

    def check(self, world: World, actor: Fighter) -> Message | None:
        """Reach comes last, so that a refusal for reach means that moving would cure it."""
        target = world[self.target]
        return (
            self.check_side(world, actor, target)
            or check_free_to_attack(world, actor, target)
            or (_crashed(actor) if self.harm(world) in ("decisive", "gambit") else None)
            or self.check_arms(world, actor)
            or self.check_target(world, actor, target)
            or self.check_reach(world, actor, target)
        )


class ArmedAttack(AimedAttack, frozen=True, kw_only=True):
    """Made `with` the wielded weapon, or unarmed."""

    weapon: str | None = field(name="with", default=None)

    close_only: ClassVar[bool] = False

    def takes_close_weapon(self, world: World) -> bool:
        """Whether it takes Brawl or Melee, and so is unarmed by default with another weapon."""
        return self.close_only

    def arms(self, world: World, actor: Fighter) -> Arms:
        wielded = actor.weapon
        if self.weapon == UNARMED or (not wielded.is_close and self.takes_close_weapon(world)):
            return Arms(world.armoury.weapons[UNARMED])
        return Arms(wielded)

    def check_arms(self, world: World, actor: Fighter) -> Message | None:
        if self.weapon not in (None, UNARMED):
            wielded = actor.weapon
            if self.weapon != wielded.id:
                return message("wrong_weapon.not_wielded", weapon=wielded.name)
            if not wielded.is_close and self.takes_close_weapon(world):
                return message("wrong_weapon.close_only", weapon=wielded.name)
        return super().check_arms(world, actor)

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        return weapon_choices(actor, cls.close_only)


def weapon_choices(actor: Fighter, close_only: bool) -> Choices:
    wielded = actor.weapon
    has_choice = wielded.id != UNARMED and (wielded.is_close or not close_only)
    return {"weapon": (None, UNARMED) if has_choice else (None,)}


class DamagingAttack(ArmedAttack, frozen=True, kw_only=True):
    """Withering or decisive, as the attacker chooses."""

    kind: AttackKind = "withering"

    @classmethod
    def share(cls, world: World) -> Share:
        return "full"

    def own_share(self, world: World) -> Share:
        return self.share(world)

    def harm(self, world: World) -> Harm:
        return "none" if self.own_share(world) == "none" else self.kind

    def plan(self, world: World, actor: Fighter, target: Fighter) -> Blow:
        blow = super().plan(world, actor, target)
        return replace(blow, halved=True) if self.own_share(world) == "half" else blow

    @classmethod
    def choices(cls, world: World, actor: Fighter, target: Fighter | None) -> Choices:
        kinds = ATTACK_KINDS[:1] if cls.share(world) == "none" else ATTACK_KINDS
        return {"kind": kinds, **super().choices(world, actor, target)}


def _crashed(actor: Fighter) -> Message | None:
    return message("crashed", fighter=actor.name) if actor.crashed else None


def check_free_to_attack(world: World, actor: Fighter, target: Fighter) -> Message | None:
    bond = actor.bond()
    if bond and bond.other != target.id and (refusal := actor.forbidden("attack_others")):
        return refusal
    if (actor.id, target.id) in world.order.declined:
        return message("wrong_target.declined", fighter=actor.name, target=target.name)
    return None
