"""What differs between two states, for edits: however many there were, only the result is told.

Traits, rules and seeds are left out. They are the game master's own business.
"""

from collections.abc import Iterator

from game.battle.state.snapshot import BattleState, FighterState
from game.text import names
from game.text.digest.paragraph import Paragraph
from game.text.digest.turns import change_of
from game.text.say import _, as_subject, say, translate_name


def changes_line(before: BattleState, now: BattleState) -> str:
    """Empty if there is nothing to tell."""
    paragraph, scores = Paragraph(), []
    earlier, later = ({each.id: each for each in state.fighters} for state in (before, now))
    for key, fighter in (earlier | later).items():
        was, name = earlier.get(key), translate_name(fighter.identity.name)
        if key not in later:
            texts = [_("{fighter} leaves the fight", fighter=name)] if fighter.position else []
        elif was and was.position and fighter.position:
            if (old_name := translate_name(was.identity.name)) != name:
                paragraph.add(_("{fighter} is now called {name}", fighter=old_name, name=name))
            texts = list(_changes(was, fighter, name, now))
            if was.initiative.score != fighter.initiative.score:
                scores.append(change_of(name, was.initiative.score, fighter.initiative.score))
        elif fighter.position:
            side, score = names.side_name(fighter.identity.side), fighter.initiative.score
            text = _("{fighter} joins the battle at Initiative {score}", fighter=name, score=score)
            texts = [f"{text} ({side})"]
        else:
            texts = [say("out.blow", fighter=name)] if was and was.position else []
        for text in texts:
            paragraph.add(text, key, name)
    if (before.grid, before.ground) != (now.grid, now.ground):
        paragraph.add(_("The ground has changed"))
    if before.pending and not now.pending:
        paragraph.add(say("edit.called_off"))
    initiative = _("Initiative: {changes}.", changes=scores) if scores else ""
    return f"{paragraph} {initiative}".strip()


def _changes(was: FighterState, now: FighterState, name: str, state: BattleState) -> Iterator[str]:
    if was.identity.side != now.identity.side:
        side = names.side_name(now.identity.side)
        yield _("{fighter} changes sides ({side})", fighter=name, side=side)
    if was.position != now.position:
        yield _("{fighter} changes position", fighter=name)
    if (wounds := now.health.wounds - was.health.wounds) > 0:
        yield say("wounded.blow", fighter=name, wounds=wounds)
    elif wounds:
        yield _("{fighter} recovers from {n:wound|wounds}", fighter=name, n=-wounds)
    if was.initiative.score > 0 >= now.initiative.score:
        yield _("{fighter} crashes!", fighter=name)
    had, has = (dict.fromkeys(s.kind for s in each.statuses.all if s.listed) for each in (was, now))
    for kind in had | has:
        status = names.status_name(kind, state)
        if kind not in has:
            yield _("{fighter}: {status} ends", fighter=name, status=status)
        elif kind not in had:
            gained = names.status_gained(kind, state) or say("effect.gains_status", status=status)
            yield f"{as_subject(name)} {gained}"
    counted = {each.name: each.value for each in was.traits.counters}
    for counter in now.traits.counters:
        if (value := counted.get(counter.name, counter.value)) != counter.value:
            yield f"{name}: {change_of(translate_name(counter.name), value, counter.value)}"
    held = now.gear.wielded
    if held and held.id != (was.gear.wielded and was.gear.wielded.id):
        yield _("{fighter} draws: {item}", fighter=name, item=names.item_name(state, held.id))
    if now.riding and now.riding != was.riding:
        mount = names.item_name(state, now.riding.mount)
        yield _("{fighter} mounts: {mount}", fighter=name, mount=mount)
