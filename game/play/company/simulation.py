"""Whole runs played by the computer."""

from msgspec import Struct
from msgspec.structs import replace

from game.ai.players import DEFAULT_PLAYER
from game.files.user.company_runs import BattleOutcome
from game.play.company.battles import after_battle, chosen_contract, dice_of
from game.play.company.manager import MANAGERS
from game.play.company.runs import is_won, new_run
from game.play.company.tables import Risk
from game.play.generator.battlefield import RED
from game.play.match.match import Match
from game.play.sim.playout import Matchup, commands_of, derived_seed


class RunPlan(Struct, frozen=True, kw_only=True):
    """The runs of a batch take the `companies` in turn."""

    companies: tuple[str, ...]
    difficulty: str
    player: str = DEFAULT_PLAYER
    manager: str = "simple"
    seed: int = 0


class BattleNote(Struct, frozen=True):
    """`chance` is what its contract said, and `fighters` how many the company brought."""

    title: str
    risk: Risk
    chance: float
    fighters: int
    outcome: BattleOutcome
    rounds: int


class RunRecord(Struct, frozen=True):
    seed: int
    company: str
    won: bool
    dead: int
    battles: tuple[BattleNote, ...]


def simulate_run(plan: RunPlan, number: int) -> RunRecord:
    """The run of this number, counting from 1."""
    company, manager = plan.companies[(number - 1) % len(plan.companies)], MANAGERS[plan.manager]
    run, notes = new_run(company, plan.difficulty, derived_seed(plan.seed, number)), []
    while not run.over:
        run = manager.in_camp(run)
        run = replace(run, contract=manager.contract(run))
        contract, fighters = chosen_contract(run), len(run.members)
        scenario, chance = contract.scenario(run), contract.chance(run)
        matchup = Matchup(start=scenario.setup, players={RED: plan.player}, seed=dice_of(run))
        run = after_battle(run, played_out(matchup))
        last = run.chapters[-1]
        notes.append(
            BattleNote(last.title, contract.risk, chance, fighters, last.outcome, last.rounds)
        )
    dead = sum(len(each.dead) for each in run.chapters)
    return RunRecord(run.seed, company, is_won(run), dead, tuple(notes))


def played_out(matchup: Matchup) -> Match:
    start, commands = commands_of(matchup, 1)
    match = Match(start, matchup.seats, matchup.info)
    for command in commands:
        match.play(command)
    return match
