"""Makes the pictures of the README and the docs: `python -m tools.screenshots`."""

import os
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.ai.players import choose
from game.battle.actions.shove import Shove
from game.battle.actions.use import Use
from game.battle.edits import Copy, Place, Set, SetRules
from game.battle.lookahead.forecast import Forecast
from game.battle.lookahead.legal import legal_commands
from game.files.content.rulesets import find_ruleset
from game.files.content.technique_files import templates
from game.files.scenario.reader import find_scenario
from game.files.user.company_runs import RunStore
from game.model.players import Players
from game.model.traits import CustomCounter, FreeSpecialty
from game.play.company.battles import after_battle, chosen_contract, in_the_chasm
from game.play.company.manager import MANAGERS
from game.play.company.members import lessons_due
from game.play.company.runs import new_run
from game.play.company.simulation import played_out
from game.play.lab.sources import find_source
from game.play.match.match import Match, Seat
from game.play.match.saving import save_named
from game.play.match.seating import seat_players, with_ruleset
from game.play.sim.playout import Matchup
from game.rules.bonus import Bonus
from game.ui.app import App
from game.ui.board.picking.picker import Picker
from game.ui.kit.window import Window
from game.ui.routes import create_app
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.editing.character_draft import CharacterDraft
from game.ui.screens.editing.character_sheet import CharacterSheet
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.review.screen import ReviewScreen

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_POSTERISE = bytes(min(255, value // 8 * 8 + 4) for value in range(256))
"""They halve the size of a PNG."""


def _capture(window: Window, name: str) -> None:
    window.refresh()
    window.step([])
    pixels = pygame.image.tobytes(window.surface, "RGB").translate(_POSTERISE)
    picture = pygame.image.frombytes(pixels, window.size, "RGB")
    pygame.image.save(picture, IMAGES / f"{name}.png")


def _is_uncertain(forecast: Forecast) -> bool:
    """The target may stop at the edge, or crash and fall."""
    return forecast.crash > 0.15 and forecast.out > 0.15 and forecast.hit - forecast.out > 0.1


def _chasm_shove(match: Match) -> Shove | None:
    """A Shove of red's that may well send its target into the chasm."""
    if match.deciding_side == "red" and all(each.position for each in match.state.fighters):
        for shove in match.battle.legal(Shove.built_in):
            if isinstance(shove, Shove) and _is_uncertain(match.battle.forecast(shove)):
                return shove
    return None


def _bridge() -> tuple[Match, Shove]:
    """The first battle in which the computer's own play leads to such a Shove."""
    bridge = find_scenario("bridge")
    for seed in count():
        match = Match.of(bridge, {"red": Seat(), "blue": Seat("normal")}, seed)
        while match.state.order.round < 5 and not match.state.result:
            if shove := _chasm_shove(match):
                return Match(match.state, match.seats, match.info), shove
            match.play(choose("normal", match.state, seed))
    raise AssertionError


def _crowded_area() -> tuple[Match, Use]:
    """The first moment in a heroic battle at which an area can hold two enemies and an ally."""
    scenario = with_ruleset(find_ruleset("heroic"), find_scenario("ford"))
    for seed in count():
        match = Match.of(scenario, {side: Seat() for side in scenario.sides}, seed)
        while match.state.order.round < 4 and not match.state.result:
            if use := _area_on_three(match):
                return Match(match.state, match.seats, match.info), use
            match.play(choose("plain", match.state, seed))
    raise AssertionError


def _area_on_three(match: Match) -> Use | None:
    with match.battle.opened() as world:
        for use in legal_commands(world):
            if isinstance(use, Use) and use.to:
                user = use.actor(world)
                allied = [each.team == user.team for each in use.affected(world, user)]
                if sorted(allied) == [False, False, True]:
                    return use
    return None


def _capture_battles(app: App) -> None:
    window = app.window
    app.routes.show_title()
    _capture(window, "title")
    match, shove = _bridge()
    picker = _picker_for(app, match)
    picker.select_action(Shove.built_in)
    while picker.target != shove.target:
        picker.next_target()
    _capture(window, "bridge")
    match, use = _crowded_area()
    _picker_for(app, match).suggest([use])
    _capture(window, "technique")


def _picker_for(app: App, match: Match) -> Picker:
    app.routes.start_battle(match)
    app.window.step([])
    screen = app.window.top
    assert isinstance(screen, BattleScreen)
    return screen.picker


def _capture_lab(app: App) -> None:
    window = app.window
    window.push(lab := LabScreen(app))
    _capture(window, "lab-odds")
    lab.tabs.select("compare")
    _capture(window, "lab-compare")
    lab.tabs.select("heat")
    lab.tabs.heat.move_first = True
    _capture(window, "lab-heat")
    window.push(lab := LabScreen(app, source=find_source("trip")))
    lab.model.edit(SetRules(change={"prone": {"dice": 2}}))
    lab.tabs.select("rules")
    _capture(window, "lab-rules")
    window.push(lab := LabScreen(app))
    lab.model.edit(Place(fighter="ogre", at=(3, 4)))
    lab.tabs.invent.try_out(templates().only(["pull"]))
    _capture(window, "lab-invent")


def _capture_fairness(app: App) -> None:
    """The Shove scene, before and after Ada is given a friend."""
    app.window.push(lab := LabScreen(app))
    lab.tabs.select("simulation")
    panel = lab.tabs.simulation
    panel.settings.count = 40
    for edits in ([], [Copy(fighter="ada", id="bea", name="Bea", at=(4, 6))]):
        lab.model.edit_all(edits)
        panel.start().finish()
    _capture(app.window, "lab-fair")


def _capture_sheet(app: App) -> None:
    draft = CharacterDraft(app, find_source("shove").start, "duellist")
    draft.name, fighter = "Livia", draft.character
    traits = fighter.traits.with_specialty("melee", 0, FreeSpecialty("against giants"))
    draft.edit(Set.of_traits(fighter, traits.with_counter(0, CustomCounter("Motes", 10, 13))))
    app.window.push(CharacterSheet(draft, lambda _key: None, ""))
    _capture(app.window, "character-sheet")


def _capture_table(app: App) -> None:
    match, shove = _bridge()
    seat_players(match, Players(game_master=True, typed_dice=("red",)))
    _picker_for(app, match).play([replace(shove, bonus=Bonus(attack=2))])
    _capture(app.window, "table")


def _capture_review(app: App) -> None:
    """The first battle against `normal` in which `easy` makes a mistake."""
    for seed in count():
        match = Match.of(find_scenario("bridge"), {"red": Seat(), "blue": Seat("normal")}, seed)
        while not match.state.result:
            match.play(
                choose("easy" if match.deciding_side == "red" else "normal", match.state, seed)
            )
        app.window.push(screen := ReviewScreen(app, match))
        while not screen.review.done:
            pygame.time.wait(100)
            app.window.step([])
        if screen.review.accounts()["red"].mistakes:
            _capture(app.window, "review")
            return
        screen.close()


def _capture_camp(app: App) -> None:
    """The first run that has somebody injured and a technique to learn after two battles."""
    manager = MANAGERS["simple"]
    for seed in count():
        run = new_run("rose", "normal", seed)
        while len(run.chapters) < 2 and not run.over:
            run = replace(manager.in_camp(run), contract=2)
            setup = chosen_contract(run).scenario(run).setup
            run = after_battle(run, played_out(Matchup(start=setup)))
        if any(each.injuries for each in run.members) and any(map(lessons_due, run.members)):
            app.routes.show_run(RunStore(run))
            _capture(app.window, "camp")
            return


def _export_a_round() -> None:
    """From the first battle on the bridge in which somebody is hurled into the chasm."""
    for seed in count():
        match = Match.of(find_scenario("bridge"), {"red": Seat(), "blue": Seat()}, seed)
        while not match.state.result:
            round = match.state.order.round
            match.play(choose("normal", match.state, seed))
            if in_the_chasm(match.history[-1:]):
                save, out = save_named(match, "bridge"), IMAGES / "round.gif"
                export = [sys.executable, "-m", "game", "export", f"--round={round}"]
                subprocess.run([*export, str(save), str(out)], check=True)
                return


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", CONTRASTO_HOME=home)
        app = create_app(Window((1280, 720)))
        app.change_settings(language="en", animation="off")
        _capture_battles(app)
        _capture_table(app)
        _capture_review(app)
        app.routes.show_title()
        _capture_lab(app)
        _capture_fairness(app)
        _capture_sheet(app)
        _capture_camp(app)
        app.window.close()
        _export_a_round()


if __name__ == "__main__":
    main()
