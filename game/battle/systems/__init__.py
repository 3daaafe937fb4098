"""The processors. Each carries out its own kinds of request, and may put more on the agenda."""

from game.battle.systems.bonds import BondSystem
from game.battle.systems.combat import CombatSystem
from game.battle.systems.editing import EditSystem
from game.battle.systems.flight import FlightSystem
from game.battle.systems.gear import GearSystem
from game.battle.systems.health import HealthSystem
from game.battle.systems.initiative import InitiativeSystem
from game.battle.systems.knockback import KnockbackSystem
from game.battle.systems.movement import MovementSystem
from game.battle.systems.reactions import ReactionSystem
from game.battle.systems.schedule import ScheduleSystem
from game.battle.systems.statuses import StatusSystem
from game.battle.systems.techniques import TechniqueSystem
from game.battle.systems.terrain import TerrainSystem
from game.battle.systems.turns import TurnSystem
from game.battle.systems.victory import VictorySystem

SYSTEMS = (
    TurnSystem(),
    MovementSystem(),
    ReactionSystem(),
    TechniqueSystem(),
    CombatSystem(),
    HealthSystem(),
    InitiativeSystem(),
    KnockbackSystem(),
    FlightSystem(),
    GearSystem(),
    StatusSystem(),
    BondSystem(),
    TerrainSystem(),
    ScheduleSystem(),
    VictorySystem(),
    EditSystem(),
)
SYSTEM_FOR = {kind: system for system in SYSTEMS for kind in system.handlers}
