"""Which picture stands for a piece of gear."""

from game.model.gear import Armour, Mount, Weapon
from game.ui.art.svg import ids_with_art

_BARE_HANDS = "unarmed"
_PICTURES = {
    "melee": (
        *("runeblade", "pitchfork", "greataxe", "javelin", "dagger", "rapier", "hammer"),
        *("sword", "spear", "lance", "club"),
    ),
    "ranged": ("crossbow", "sling", "bow"),
    "object": ("boulder", "tankard", "barrel", "stool"),
}
"""What a name may choose among, for a weapon of each kind. The longest words come first."""
_SYNONYMS = {
    "knife": "dagger",
    "axe": "greataxe",
    "blade": "sword",
    "sabre": "sword",
    "mace": "club",
    "maul": "hammer",
    "pike": "spear",
    "halberd": "spear",
    "rock": "boulder",
    "stone": "boulder",
    "keg": "barrel",
    "chair": "stool",
    "mug": "tankard",
}


def gear_figure(gear: Weapon | Armour | Mount) -> str:
    """The shipped piece that it is like, or else the one that its name and numbers suggest."""
    known = ids_with_art("mount") if isinstance(gear, Mount) else ids_with_art("item")
    like = gear.figure or gear.id
    if like in known:
        return like
    if isinstance(gear, Mount):
        return "griffin" if gear.flies else "carriage" if gear.enclosed else "horse"
    if isinstance(gear, Armour):
        return "leather" if gear.soak <= 3 else "mail" if gear.soak <= 5 else "plate"
    return _mentioned(gear) or _by_numbers(gear)


def is_held(figure: str) -> bool:
    """Whether there is anything to draw in the hand."""
    return figure != _BARE_HANDS


def _mentioned(weapon: Weapon) -> str | None:
    fitting = _PICTURES.get(weapon.ability or "object", ())
    words, name = {own: own for own in fitting} | _SYNONYMS, f"{weapon.id} {weapon.name}".lower()
    return next((own for word, own in words.items() if word in name and own in fitting), None)


def _by_numbers(weapon: Weapon) -> str:
    if weapon.is_object:
        return "tankard" if weapon.kg < 3 else "stool" if weapon.kg < 20 else "boulder"
    if weapon.ability == "magic":
        return "staff"
    if weapon.ability == "ranged":
        return "bow" if weapon.hands == 2 else "sling" if weapon.size == "small" else "crossbow"
    if weapon.hands == 0:
        return _BARE_HANDS
    if weapon.ability == "brawl":
        return "gauntlet"
    if weapon.size == "small":
        return "dagger"
    if weapon.hands == 2:
        return "greataxe"
    return "spear" if weapon.size == "large" else "sword"
