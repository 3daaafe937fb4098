"""A technique of each shape, for the tests of the window."""

KNOWN = """
[techniques.hook]
name = "Hook"
range = 6
roll = "none"
cost = 2
cooldown = 2
effects = [{ pull = 4 }, { status = "dazed" }]

[statuses.dazed]
name = "Dazed"
modifiers = { attack = -2 }

[techniques.blast]
name = "Blast"
target = "square"
range = 6
area = 3
affects = "all"
roll = "attack"
damage = "full"
effects = [{ terrain = "fire" }]

[techniques.sweep]
name = "Sweep"
target = "self"
area = 3
roll = "attack"
damage = "half"

[techniques.hop]
name = "Hop"
action = "extra"
target = "square"
range = 6
effects = [{ leap = true }]

[techniques.rescue]
name = "Rescue"
action = "extra"
uses = 2
target = "ally"
range = 6
effects = [{ swap = true }, { heal = 1 }]

[techniques.rally]
name = "Rally"
target = "self"
area = 8
affects = "allies"
effects = [{ initiative = 2 }]

[techniques.banner]
name = "Banner"
action = "passive"
aura = 4
modifiers = { defence = 1 }

[techniques.riposte]
name = "Riposte"
action = "passive"
trigger = "missed"
effects = [{ initiative = -1 }]

[techniques.kindle]
name = "Kindle"
action = "extra"
target = "square"
range = 6
effects = [{ terrain = "fire" }]
"""
