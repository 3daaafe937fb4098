"""A battle's goals and what is to come: marked on the board, and listed with their progress."""

from collections.abc import Iterator

from game.battle.state.goals import BonusObjective, Goal
from game.battle.state.snapshot import BattleState
from game.model.sections import BattleRules
from game.model.terrain import TERRAIN_KINDS
from game.text import names
from game.text.goals import bonus_sentences, goal_sentence, schedule_sentences
from game.text.say import _, in_context, joined
from game.ui.board import Ghost, Mark, Tag, look_of, side_colour
from game.ui.board.drawing.appearance import GOAL_ICONS, goal_colour
from game.ui.board.marks.marks import Handle, Pin, Zone
from game.ui.kit import Span, Text, Widget, theme

BONUS_ICON, SCHEDULE_ICON = "treasure-chest", "clock-outline"
_MOST_PINS = 60


def _teams(state: BattleState, goal: Goal) -> list[str]:
    concerned = (each for each in state.fighters if goal.side in (None, each.identity.side))
    return list(dict.fromkeys(each.identity.team for each in concerned))


def progress(state: BattleState, goal: Goal) -> str:
    if goal.kind == "hold":
        return " · ".join(
            f"{names.team_label(team, state)} {state.goals.held.get(team, 0)}/{goal.rounds}"
            for team in _teams(state, goal)
        )
    if goal.kind == "escape":
        runners = [
            each.position
            for each in state.fighters
            if each.position
            and goal.fighter in (None, each.id)
            and goal.side in (None, each.identity.side)
        ]
        there = sum(position.square in goal.squares for position in runners)
        return _("{there} of {all} there", there=there, all=len(runners))
    if goal.has_ward:
        return ""
    last = goal.rounds if goal.kind == "survive" else state.rules[BattleRules].rounds
    return _("round {round} of {last}", round=state.order.round, last=last)


def goal_marks(state: BattleState, tagged: bool = True) -> Iterator[Mark]:
    for goal in state.goals.all:
        color, icon = goal_colour(state, goal), GOAL_ICONS[goal.kind]
        if goal.squares:
            yield Zone(frozenset(goal.squares), color, 0.26, "stripes")
        if goal.squares and tagged:
            lowest = max(y for _x, y in goal.squares)
            across = [x for x, y in goal.squares if y == lowest]
            yield Tag((sum(across) / len(across), lowest), progress(state, goal), color, icon)
    for each in state.fighters:
        own = [goal for goal in state.goals.all if goal.fighter == each.id]
        if own and each.position:
            yield Pin(each.position.square, GOAL_ICONS[own[-1].kind], goal_colour(state, own[-1]))
    for bonus in state.goals.bonuses:
        if bonus.squares and not bonus.met:
            yield Zone(frozenset(bonus.squares), theme.GOLD, 0.2)
            yield Handle(bonus.squares[0], BONUS_ICON, theme.GOLD)
    yield from _schedule_marks(state, tagged)


def _schedule_marks(state: BattleState, tagged: bool) -> Iterator[Mark]:
    """Where the ground will change and reinforcements will enter, and in which round."""
    tags: dict[object, Tag] = {}
    for event in state.schedule.events if not state.result else ():
        squares = [at for at in event.squares if state.grid.kind_at(at).walkable]
        when, soon = _("Round {round}", round=event.round), event.round <= state.order.round + 1
        icon = "fire-alert" if TERRAIN_KINDS[event.terrain].burns else "update"
        yield Zone(frozenset(squares), theme.WOUND, 0.3 if soon else 0.14)
        yield from (Pin(at, icon, theme.WOUND) for at in squares[:_MOST_PINS])
        if squares:
            tags[event.round, event.terrain] = Tag(max(squares), when, theme.BAD, icon)
    for each in state.schedule.reinforcements if not state.result else ():
        side, position = each.fighter.identity.side, each.fighter.position
        assert position
        yield Ghost(position.square, look_of(state, each.fighter), position.height)
        when, colour = _("Round {round}", round=each.round), side_colour(state, side)
        tags[each.round, side] = Tag(position.square, when, colour, "account-arrow-right")
    yield from tags.values() if tagged else ()


def goal_lines(state: BattleState) -> Iterator[Widget]:
    """`prevail` only settles a battle that runs out of time, so it is listed when that is near."""
    for goal in state.goals.all:
        if goal.kind != "prevail" or 2 * state.order.round > state.rules[BattleRules].rounds:
            sentence = goal_sentence(goal, state)
            yield goal_line(GOAL_ICONS[goal.kind], sentence, progress(state, goal))
    for sentence, bonuses in bonus_sentences(state).items():
        yield goal_line(BONUS_ICON, sentence, _bonus_progress(state, bonuses))
    for sentence in schedule_sentences(state) if not state.result else ():
        yield goal_line(SCHEDULE_ICON, sentence)


def goal_line(icon: str, sentence: str, done: str = "") -> Widget:
    return Text(
        Span(icon=icon, color=theme.GOLD),
        f" {sentence}",
        Span(f" ({done})" if done else "", theme.GOLD),
        style=theme.SMALL,
    )


def _bonus_progress(state: BattleState, bonuses: list[BonusObjective]) -> str:
    """Of one objective, which several sides may have."""
    if met_by := [names.side_name(each.side) for each in bonuses if each.met]:
        done = in_context("bonus objective", "done")
        return f"{done}: {joined(met_by)}" if len(bonuses) > 1 else done
    missed = all(_is_missed(state, each) for each in bonuses)
    return in_context("bonus objective", "missed") if missed else ""


def _is_missed(state: BattleState, bonus: BonusObjective) -> bool:
    late = bonus.kind == "swift" and state.order.round > bonus.rounds
    fallen = any(not f.position for f in state.fighters if f.identity.side == bonus.side)
    return bool(state.result) or late or (bonus.kind == "unbroken" and fallen)
