"""What a battle is fought for, what is to come in it, and how it ended."""

from collections import defaultdict

from msgspec.structs import replace

from game.battle.state.components import Result
from game.battle.state.goals import BonusObjective, Goal
from game.battle.state.snapshot import BattleState
from game.model.sections import BattleRules
from game.text.names import fighter_name, side_name, team_name, terrain_name
from game.text.say import _, capitalised, say, translate_name


def goal_sentence(goal: Goal, state: BattleState) -> str:
    """With its side in front, unless it is everyone's."""
    if goal.kind == "leader" and goal.side:
        fighter, team = fighter_name(state, goal.fighter or ""), side_name(goal.side)
        if sum(each.kind == "leader" for each in state.goals.all) > 1:
            return _("{team} loses if its leader, {fighter}, goes out", fighter=fighter, team=team)
        return _("Bring down {fighter}, the leader of {team}", fighter=fighter, team=team)
    sentence = goal_task(goal, state)
    return f"{side_name(goal.side)}: {sentence}" if goal.side else sentence


def goal_task(goal: Goal, state: BattleState) -> str:
    fighter = fighter_name(state, goal.fighter or "")
    match goal.kind:
        case "hold":
            return _(
                "Hold the marked ground for {rounds:round|rounds}, with no enemy on it",
                rounds=goal.rounds,
            )
        case "escape" if goal.fighter:
            return _("Bring {fighter} to the marked ground", fighter=fighter)
        case "escape":
            return _("Bring everyone still standing to the marked ground")
        case "protect" | "leader":
            return _("Keep {fighter} in the fight", fighter=fighter)
        case "survive":
            return _("Hold out until round {round} ends", round=goal.rounds)
        case "prevail":
            last = state.rules[BattleRules].rounds
            return _("Have the most health left when round {round} ends", round=last)


def bonus_task(bonus: BonusObjective) -> str:
    match bonus.kind:
        case "seize":
            return _("Reach the strongbox")
        case "swift":
            return _("Win before round {round} is over", round=bonus.rounds)
        case "unbroken":
            return _("Win with nobody out")


def bonus_sentence(bonus: BonusObjective) -> str:
    return _("Bonus for {team}: {goal}", team=side_name(bonus.side), goal=bonus_task(bonus))


def bonus_sentences(state: BattleState) -> dict[str, list[BonusObjective]]:
    """One that every side has is told once."""
    alike = defaultdict[BonusObjective, list[BonusObjective]](list)
    for each in state.goals.bonuses:
        alike[replace(each, side="", met=False)].append(each)
    told = {}
    for task, bonuses in alike.items():
        if len(bonuses) == len(state.sides):
            told[_("Bonus, for the honour: {goal}", goal=bonus_task(task))] = bonuses
        else:
            told |= {bonus_sentence(each): [each] for each in bonuses}
    return told


def schedule_sentences(state: BattleState) -> list[str]:
    """What is to come, soonest first."""
    arriving = defaultdict[tuple[int, str], list[str]](list)
    for each in state.schedule.reinforcements:
        identity = each.fighter.identity
        arriving[each.round, identity.side].append(translate_name(identity.role or identity.name))
    coming = [
        (when, _("{team} is joined by: {roles}", team=side_name(side), roles=roles))
        for (when, side), roles in arriving.items()
    ]
    for event in state.schedule.events:
        facts = {"terrain": terrain_name(event.terrain)}
        spreading = _("{terrain} on the marked squares, and it spreads", **facts)
        text = spreading if event.spreads else _("{terrain} on the marked squares", **facts)
        coming.append((event.round, capitalised(text)))
    in_order = sorted(dict.fromkeys(coming), key=lambda each: each[0])
    return [_("Round {round}. {what}", round=when, what=what) for when, what in in_order]


def goal_sentences(state: BattleState, side: str | None = None) -> list[str]:
    """Every way to win, or only one side's. A sandbox has none."""
    if state.goals.sandbox:
        return []
    live = [each for each in state.goals.all if each.kind != "prevail" or _may_time_out(state)]
    if side is None:
        goals = [goal_sentence(goal, state) for goal in live]
    else:
        goals = [goal_task(goal, state) for goal in live if goal.side in (None, side)]
    return [_("Put every enemy out of the fight"), *goals]


def _may_time_out(state: BattleState) -> bool:
    """A team that has only to survive wins before that, unless two others can outlast it."""
    last, teams = state.rules[BattleRules].rounds, len(set(state.teams.values()))
    return not any(
        goal.kind == "survive" and goal.rounds <= last and (teams == 2 or not goal.side)
        for goal in state.goals.all
    )


def result_sentence(result: Result, state: BattleState, winner: str | None = None) -> str:
    """`winner` is what to call the winning team, such as its player's name."""
    if result.winner is None:
        return say(f"draw.{result.reason}")
    team = winner or team_name(result.winner, state)
    code = {"protect": "result.ward_out", "leader": "result.leader_out"}.get(result.reason)
    if code and len(wards := _lost_wards(result.winner, state)) == 1:
        return say(code, team=team, fighter=fighter_name(state, wards[0]))
    return say(f"result.{result.reason}", team=team)


def _lost_wards(winner: str, state: BattleState) -> list[str]:
    """Those that the losers had to protect and are out; at a battle's start, all who could be."""
    protected = {goal.fighter for goal in state.goals.all if goal.has_ward}
    wards = [f for f in state.fighters if f.id in protected and f.identity.team != winner]
    return [each.id for each in wards if not each.position] or [each.id for each in wards]
