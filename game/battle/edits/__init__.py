"""The lab's edits: commands that rewrite a battle, and so are steps of a scenario too."""

from game.battle.edits.board import Clear, Drop, Paint
from game.battle.edits.edit import Edit, Edited
from game.battle.edits.encounter import Ally, SetGoals
from game.battle.edits.fighters import Add, Copy, Place, Remove
from game.battle.edits.gear import Define, Repair, SetGear
from game.battle.edits.relief import DrawEdge, EraseEdge, Resize, SetLevel
from game.battle.edits.resume import Resume
from game.battle.edits.statuses import Bind, SetStatus
from game.battle.edits.techniques import Invent, Teach
from game.battle.edits.traits import Set
from game.battle.edits.whole_battle import GiveTurn, Reseed, SetRules, SetSandbox

__all__ = [
    "Add",
    "Ally",
    "Bind",
    "Clear",
    "Copy",
    "Define",
    "DrawEdge",
    "Drop",
    "Edit",
    "Edited",
    "EraseEdge",
    "GiveTurn",
    "Invent",
    "Paint",
    "Place",
    "Remove",
    "Repair",
    "Reseed",
    "Resize",
    "Resume",
    "Set",
    "SetGear",
    "SetGoals",
    "SetLevel",
    "SetRules",
    "SetSandbox",
    "SetStatus",
    "Teach",
]
