"""What differs between two states, for edits: however many there were, only the result is told.

Traits, rules and seeds are left out. They are the game master's own business.
"""

from collections.abc import Iterator

from game.battle.state.goals import Goal
from game.battle.state.snapshot import BattleState, FighterState
from game.text import names
from game.text.digest.paragraph import Paragraph
from game.text.digest.turns import change_of
from game.text.goals import goal_task
from game.text.say import _, as_subject, in_context, joined, say, translate_name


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
    for text in (*_alliances(before, now), *_goals(before, now)):
        paragraph.add(text)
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
    if was.position and now.position and was.position.square != now.position.square:
        yield _("{fighter} is now at ({at})", fighter=name, at=now.position.square)
    if was.position and now.position and was.position.height != now.position.height:
        yield say(f"climb.{now.position.height}", fighter=name)
    if (wounds := now.health.wounds - was.health.wounds) > 0:
        yield say("wounded.blow", fighter=name, wounds=wounds)
    elif wounds:
        yield _("{fighter} recovers from {n:wound|wounds}", fighter=name, n=-wounds)
    if was.initiative.score > 0 >= now.initiative.score:
        yield _("{fighter} crashes!", fighter=name)
    yield from _statuses(was, now, name, state)
    yield from _counters(was, now, name)
    held = now.gear.wielded
    if held and held.id != (was.gear.wielded and was.gear.wielded.id):
        yield _("{fighter} draws: {item}", fighter=name, item=names.item_name(state, held.id))
    if now.riding and now.riding != was.riding:
        mount = names.item_name(state, now.riding.mount)
        yield _("{fighter} mounts: {mount}", fighter=name, mount=mount)


def _statuses(was: FighterState, now: FighterState, name: str, state: BattleState) -> Iterator[str]:
    had, has = ({s.kind: s for s in each.statuses.all if s.listed} for each in (was, now))
    for kind, status in (had | has).items():
        title = names.status_name(kind, state)
        if kind not in has:
            yield _("{fighter}: {status} ends", fighter=name, status=title)
        elif kind not in had or had[kind].ends != status.ends:
            # A kind's own words may say how long it usually lasts, and an edit chooses that.
            gained = names.ends_by_rule(status) and names.status_gained(kind, state)
            timed = f"{say('effect.gains_status', status=title)} {names.status_end(status, state)}"
            yield f"{as_subject(name)} {gained or timed}"


def _counters(was: FighterState, now: FighterState, name: str) -> Iterator[str]:
    earlier = list(was.traits.counters)
    for counter in now.traits.counters:
        old = next((each for each in earlier if each.name == counter.name), None)
        if old is None:
            continue
        earlier.remove(old)
        n, left, what = abs(counter.value - old.value), counter.value, counter.name.strip()
        amount = _("{n} {counter}", n=n, counter=what) if what else _("{n:point|points}", n=n)
        if left < old.value:
            yield _("{fighter} spends {amount} ({n} left)", fighter=name, amount=amount, n=left)
        elif left > old.value:
            yield _("{fighter} gains {amount} (now {n})", fighter=name, amount=amount, n=left)


def _alliances(before: BattleState, now: BattleState) -> Iterator[str]:
    """Among the sides that were there already."""
    sides = [side for side in now.teams if side in before.teams]
    had, has = (
        dict.fromkeys(tuple(s for s in sides if teams[s] == teams[side]) for side in sides)
        for teams in (before.teams, now.teams)
    )
    for allies in (each for each in has if each not in had):
        if len(allies) == 1:
            yield say("edit.alone", side=allies[0])
        else:
            yield _("{sides} now fight together", sides=joined([*map(names.side_name, allies)]))


def _goals(before: BattleState, now: BattleState) -> Iterator[str]:
    """One that only takes the place of another of its kind is told once."""
    new = [goal for goal in now.goals.all if goal not in before.goals.all]
    replaced = {(goal.kind, goal.side) for goal in new}
    for goal in (*before.goals.all, *new):
        whom = names.side_name(goal.side) if goal.side else in_context("goal", "everyone")
        if goal in new:
            yield _("New goal for {team}: {goal}", team=whom, goal=_task(goal, now))
        elif goal not in now.goals.all and (goal.kind, goal.side) not in replaced:
            yield _("No longer a goal for {team}: {goal}", team=whom, goal=_task(goal, before))


def _task(goal: Goal, state: BattleState) -> str:
    task = goal_task(goal, state)
    return task[:1].lower() + task[1:]
