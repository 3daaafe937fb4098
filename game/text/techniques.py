"""A technique or a custom status read back as sentences, made from its data."""

from collections.abc import Iterator, Sequence

from game.battle.queries.areas import MOST_ROLLED
from game.battle.state.statuses import status_title
from game.model.techniques import (
    CustomStatus,
    Effect,
    OpposedRoll,
    Repertoire,
    StatModifiers,
    Technique,
    TraitPool,
)
from game.text.say import _, capitalised, joined, say, translate_name


def technique_rule(technique: Technique, known: Repertoire) -> str:
    """Its author's words, if it has any."""
    return translate_name(technique.about) or technique_sentences(technique, known)


def technique_sentences(technique: Technique, known: Repertoire) -> str:
    """All that it does and costs, but for which action it takes."""
    sentences = (_passive if technique.is_passive else _active)(technique, known)
    return " ".join(capitalised(each) for each in sentences)


def custom_status_effect(status: CustomStatus, known: Repertoire) -> str:
    if status.about:
        return translate_name(status.about)
    return capitalised("; ".join(_status_parts(status, known)) or _("no effect of its own")) + "."


def limits_of(technique: Technique) -> Iterator[str]:
    if technique.cost:
        yield _("costs {n} Initiative", n=technique.cost)
    if technique.cooldown:
        yield _("rests for {n:turn|turns}", n=technique.cooldown)
    if technique.uses is not None:
        yield _("{n:use|uses} a battle", n=technique.uses)


def _active(technique: Technique, known: Repertoire) -> Iterator[str]:
    alone = technique.target == "self" and technique.area is None
    told = [each for each in technique.effects if not (each.leap or each.terrain)]
    theirs = [each for each in told if each.on == "target" and not alone]
    mine = [each for each in told if each not in theirs]
    roll, whom = technique.rolls, _whom(technique)
    centred = technique.target == "square" and technique.area is not None
    befalls = joined([_befalls(each, known, centred) for each in theirs])
    if technique.has("leap"):
        yield _("Leap to a free square {reach}.", reach=_reach(technique))
    if roll == "attack":
        yield _attack(technique, whom)
    elif isinstance(roll, OpposedRoll):
        pools = {"mine": _pool(roll.mine), "theirs": _pool(roll.theirs)}
        yield _(
            "Roll {mine}{dice} against the {theirs} of {whom}.",
            dice=_dice(technique),
            whom=whom,
            **pools,
        )
    elif theirs:
        yield f"{whom} {befalls}."
    results = [_("the target {befalls}", befalls=befalls)] if theirs and roll != "none" else []
    results += [_you(mine, known)] if mine else []
    results += _ground(technique, said=bool(theirs) or roll != "none")
    if results:
        text = "; ".join(results)
        if roll == "none":
            yield f"{text}."
        else:
            yield (
                _("On a hit, {text}.", text=text)
                if roll == "attack"
                else _("If you win, {text}.", text=text)
            )
    if limits := list(limits_of(technique)):
        yield "; ".join(limits) + "."
    elif not (technique.effects or roll != "none"):
        yield _("It does nothing yet.")


def _attack(technique: Technique, whom: str) -> str:
    if technique.close:
        whom = _("{whom} with Brawl or Melee", whom=whom)
    damage = say(f"technique.damage.{technique.damage}")
    if technique.extra_damage and technique.damage != "none":
        damage = _("{damage} ({n:+} to the pool)", damage=damage, n=technique.extra_damage)
    return _("Attack {whom}{dice}, {damage}.", whom=whom, dice=_dice(technique), damage=damage)


def _dice(technique: Technique) -> str:
    return " " + _("at {dice}", dice=_signed_dice(technique.dice)) if technique.dice else ""


def _signed_dice(dice: int) -> str:
    return ("+" if dice > 0 else "−") + _("{n:die|dice}", n=abs(dice))


def _pool(traits: TraitPool) -> str:
    return " + ".join(say(f"trait.{each}") for each in traits)


def _reach(technique: Technique) -> str:
    if technique.range:
        return _("within {metres} m", metres=technique.range)
    by_weapon = technique.target == "enemy" and technique.range is None and not technique.close
    return _("in your weapon's reach") if by_weapon else _("next to you")


def _aim(technique: Technique) -> str:
    if technique.has("leap"):
        return _("where you land")
    if technique.target == "self":
        return _("you")
    return f"{say(f'technique.aim.{technique.target}')} {_reach(technique)}"


def _whom(technique: Technique) -> str:
    if technique.area is None and technique.target != "square":
        return _aim(technique)
    each = say(f"technique.each.{technique.affects}")
    if technique.area is None:
        return _("{each} on {square}", each=each, square=_aim(technique))
    whom = _(
        "{each} within {metres} m of {centre}",
        each=each,
        metres=technique.area,
        centre=_aim(technique),
    )
    return (
        whom if technique.rolls == "none" else _("{whom} ({n} at most)", whom=whom, n=MOST_ROLLED)
    )


def _ground(technique: Technique, said: bool) -> Iterator[str]:
    """`said` is whether the place has been named already."""
    for effect in (each for each in technique.effects if each.terrain):
        becomes = say(f"technique.terrain.{effect.terrain}")
        if effect.on == "user":
            where = _("the ground under you")
        elif said:
            where = _("the ground there")
        elif technique.area is not None:
            where = _(
                "the ground within {metres} m of {centre}",
                metres=technique.area,
                centre=_aim(technique),
            )
        elif technique.target == "square" and not technique.has("leap"):
            where = _("the ground of {square}", square=_aim(technique))
        else:
            where = _("the ground under {whom}", whom=_aim(technique))
        yield f"{where} {becomes}"


def _passive(technique: Technique, known: Repertoire) -> Iterator[str]:
    def when(text: str) -> str:
        return say(f"technique.when.{technique.when}", text=text)

    if modifiers := joined(_modifiers(technique.modifiers)):
        if technique.aura is None:
            yield when(_("you have {modifiers}", modifiers=modifiers))
        else:
            yield when(
                _(
                    "allies within {metres} m have {modifiers}",
                    metres=technique.aura,
                    modifiers=modifiers,
                )
            )
    if technique.trigger:
        told = [each for each in technique.effects if not each.terrain]
        theirs = joined([_befalls(each, known) for each in told if each.on == "target"])
        mine = [each for each in told if each.on == "user"]
        results = [_("it {befalls}", befalls=theirs)] if theirs else []
        results += [_you(mine, known)] if mine else []
        results += _ground(technique, said=True)
        yield when(say(f"technique.trigger.{technique.trigger}", text="; ".join(results)))


def _modifiers(modifiers: StatModifiers) -> list[str]:
    return [
        say(f"technique.modifier.{stat}", n=value, dice=_signed_dice(value))
        for stat, value in modifiers.given().items()
    ]


def _status_parts(status: CustomStatus, known: Repertoire) -> Iterator[str]:
    if modifiers := _modifiers(status.modifiers):
        yield ", ".join(modifiers)
    yield from (say(f"technique.forbids.{each}") for each in dict.fromkeys(status.forbids))
    if status.each_turn:
        befalls = joined([_befalls(each, known) for each in status.each_turn])
        yield _("{befalls} as each turn starts", befalls=befalls)


def _you(effects: Sequence[Effect], known: Repertoire) -> str:
    phrases = [say(f"effect.you.{_code(e)}", **_facts(e, known, yours=True)) for e in effects]
    return _("you {befalls}", befalls=joined(phrases))


def _befalls(effect: Effect, known: Repertoire, centred: bool = False) -> str:
    """With no subject, as in "is pulled 4 m toward you"."""
    code = _code(effect) + ("_centred" if centred and effect.verb in ("push", "pull") else "")
    return say(f"effect.it.{code}", **_facts(effect, known, yours=False))


def _code(effect: Effect) -> str:
    if effect.initiative is not None:
        return "gain" if effect.initiative >= 0 else "lose"
    if "prone" in (effect.status, effect.lift):
        return "prone" if effect.status else "stand"
    return effect.verb


def _facts(effect: Effect, known: Repertoire, yours: bool) -> dict[str, object]:
    value = getattr(effect, effect.verb)
    if effect.status:
        name = say(status_title(effect.status, known))
        if custom := known.statuses.get(effect.status):
            parts = translate_name(custom.about).rstrip(".") or "; ".join(
                _status_parts(custom, known)
            )
            name = f"{name} ({parts})" if parts else name
        whose = effect.until or effect.through or ("user" if yours else "target")
        ends = say(f"technique.{'until' if effect.until else 'through'}.{whose}")
        return {"status": name, "ends": ends}
    if effect.lift:
        return {"status": status_title(effect.lift, known)}
    if effect.verb == "grapple":
        return {"dice": f" ({_signed_dice(value)})" if value else ""}
    if value == "throw":
        return {"far": _("as far as your Throw")}
    return {"n": abs(value), "far": _("{metres} m", metres=value)} if type(value) is int else {}
