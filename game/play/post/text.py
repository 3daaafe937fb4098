"""An excerpt as a few lines for a chat: a heading, a line for each turn, and who is next."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from game.battle.battle import Battle
from game.battle.ecs.events import Rolled
from game.battle.edits import Edit
from game.battle.state.snapshot import BattleState
from game.files.io.writing import write_atomically
from game.play.match.match import Gap, Ply
from game.play.post.excerpts import Excerpt
from game.text.chat import escaped
from game.text.digest.changes import changes_line
from game.text.digest.turns import turn_lines
from game.text.goals import result_sentence
from game.text.names import fighter_name
from game.text.say import _, translate_name

_NAMED_AFTER_NEXT = 6


def post_text(excerpt: Excerpt, faces: bool = False) -> str:
    """Ready to paste. With `faces`, each roll shows its dice."""
    return "\n".join(map(escaped, post_lines(excerpt, faces)))


def write_text(path: Path, excerpt: Excerpt, faces: bool) -> None:
    write_atomically(path, f"{post_text(excerpt, faces)}\n".encode())


def post_lines(excerpt: Excerpt, faces: bool = False) -> list[str]:
    """As they will read in the chat."""
    told = [line for line in _story(excerpt, faces) if line]
    lines = [heading(excerpt), *(told or [_("Nothing has happened yet.")]), _whats_next(excerpt)]
    lines.append(_real_dice(excerpt) if faces else "")
    return [line for line in lines if line]


def heading(excerpt: Excerpt) -> str:
    title = translate_name(excerpt.info.title).strip()
    if not title:
        return _("Round {round}", round=excerpt.round)
    return _("{battle}, round {round}", battle=title, round=excerpt.round)


def _story(excerpt: Excerpt, faces: bool) -> Iterator[str]:
    for kind, run in groupby(excerpt.steps(), lambda step: _kind(step[0])):
        plies, states = zip(*run, strict=True)
        if kind is Gap:
            yield _("The rules have changed since: part of this battle cannot be replayed.")
        if kind:
            yield changes_line(plies[0].before, states[-1])
        else:
            yield from turn_lines((beat for ply in plies for beat in ply.beats), faces)


def _kind(ply: Ply) -> type | None:
    """None for what was played, and so has events to tell."""
    return next((kind for kind in (Edit, Gap) if isinstance(ply.command, kind)), None)


def _real_dice(excerpt: Excerpt) -> str:
    rollers = {
        beat.event.roll.pool.by: fighter_name(beat.state, beat.event.roll.pool.by)
        for ply in excerpt.plies
        for beat in ply.beats
        if isinstance(beat.event, Rolled) and beat.event.roll.at_table
    }
    names = list(rollers.values())
    return _("Dice rolled at the table: {fighters}.", fighters=names) if names else ""


def _whats_next(excerpt: Excerpt) -> str:
    state = excerpt.end
    if state.result:
        return f"{result_sentence(state.result, state)}."
    if state.decider is None:
        return ""
    decider, name = state.decider, fighter_name(state, state.decider.id)
    if state.pending:
        attacker = fighter_name(state, state.order.active or "")
        return _("{fighter} must answer the attack of {by}.", fighter=name, by=attacker)
    score, last = decider.initiative.score, excerpt.plies[-1].before if excerpt.plies else None
    if last and (last.order.round, last.order.active) == (state.order.round, decider.id):
        sentences = [_("It is still the turn of {fighter}.", fighter=name)]
    else:
        sentences = [_("Next is {fighter}, at Initiative {score}.", fighter=name, score=score)]
    if state.order.round != excerpt.round:
        sentences.insert(0, _("Round {round} begins.", round=state.order.round))
    if queue := _queue(state):
        sentences.append(_("Then: {fighters}.", fighters=queue))
    return " ".join(sentences)


def _queue(state: BattleState) -> str:
    coming = (each for tick in Battle(state).track() for each in tick)
    others = [fighter_name(state, each) for each in coming if each != state.order.active]
    if (unnamed := len(others) - _NAMED_AFTER_NEXT) > 1:
        return _("{fighters} and {n} more", fighters=others[:_NAMED_AFTER_NEXT], n=unnamed)
    return ", ".join(others)
