"""A seeded monkey: random clicks, keys, resizes and drops through the real screens.

    python -m tests.ui.monkey 200        # seeds 0 to 199
    python -m tests.ui.monkey 1 57       # seed 57 alone

Any error that reaches the window fails the seed, with the last things that the monkey did.
"""

import errno
import os
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from random import Random
from unittest.mock import patch

import pygame
from msgspec.structs import replace

from game.files.scenario.reader import find_scenario
from game.files.user.company_runs import RunStore, Spare
from game.model.players import Players
from game.play.company.runs import new_run
from game.play.company.tables import tables
from game.play.jobs.inline import InlineExecutor
from game.play.lab.session import Session
from game.play.match.match import Match, Seat
from game.play.match.saving import save_named
from game.play.match.seating import seat_players
from game.ui.kit import LEFT, RIGHT, Canvas
from game.ui.kit.keys import NAMED_KEYS
from tests.own_files import SCENARIO, open_field, written
from tests.play.matches import played
from tests.ui.app_driver import AppDriver
from tests.ui.confinement import confined_to

SIZES = (960, 540), (1024, 768), (1280, 720), (1001, 913), (1920, 1080), (2200, 560)
KEYS = (
    *NAMED_KEYS,
    *"abcdefghijklmnopqrstuvwxyz0123456789+-.,?",
    *("shift+tab", "shift+left", *(f"ctrl+{letter}" for letter in "acvxzyso")),
    *("tab", "enter", "space", "left", "right", "up", "down") * 4,
)
TEXTS = (
    *("", " ", "0", "-1", "7", "99999", "1e9", "nan", "2,5", "10 10 1", "Ada", "città", "李"),
    *("דוד 2", "محمد (علي)", "{0} %s [red]", "../../out", "/", "con", "W" * 300, "a\x00\n\u202eb"),
)
STARTS = (
    *("battle", "lab", "drill", "replay", "custom", "hotseat", "position", "menus", "table"),
    *("camp", "random"),
)
"""A seed's first screen goes by its number, so that a few seeds in a row meet them all."""


class FewBattles(InlineExecutor):
    """In place of the lab's workers: it plays two battles, and leaves the rest waiting."""

    def __init__(self, _workers):
        self.left = 2

    def submit(self, *job):
        self.left -= 1
        return super().submit(*job) if self.left >= 0 else Future()


class Monkey:
    def __init__(self, seed, folder):
        self.seed, self.random, self.folder = seed, Random(seed), folder
        self.log = []
        self.seen = Counter()
        """Gestures by the screen that got them, and the commands that they led to."""
        self.disk_full = False
        self.game = None

    def run(self, gestures):
        with confined_to(self.folder), ExitStack() as stack:
            for replacement in self._replacements():
                stack.enter_context(replacement)
            stack.callback(self._close)
            try:
                self._play(gestures)
            except Exception as error:
                error.add_note("\n  ".join([f"Seed {self.seed}, after:", *self.log[-12:]]))
                raise
        return self.seen

    def _replacements(self):
        dice, fsync = Random(self.seed), os.fsync

        def sync(descriptor):
            if self.disk_full:
                raise OSError(errno.ENOSPC, "No space left on device")
            fsync(descriptor)

        yield patch("os.fsync", sync)
        yield patch("secrets.randbelow", dice.randrange)
        yield patch("game.play.sim.batch.WorkerPool", FewBattles)

    def _play(self, gestures):
        random = self.random
        self.finished = played("duel", seed=self.seed)
        self.files = [
            written(self.folder / "cellar.toml", SCENARIO.replace("Cellar", "מרתף")),
            written(self.folder / "field.tmx", open_field(("red", 1, 1, ""), ("blue", 9, 5, ""))),
            written(self.folder / "torn.tmx", "<map"),
            written(self.folder / "empty.json", ""),
            save_named(self.finished, "finished"),
            save_named(played("duel", seed=self.seed, plies=6), "begun"),
            self.folder / "missing.toml",
            self.folder,
        ]
        self.game = AppDriver(
            size=random.choice(SIZES[:4]),
            language=("en", "it")[(self.seed + self.seed // len(STARTS)) % 2],
            text_scale=random.choice([1, 1, 1.25, 1.5, 2]),
            animation=random.choice(["off", "off", "fast", "normal", "reduced"]),
        )
        start = STARTS[self.seed % len(STARTS)]
        self._go_to(start)
        idle = 0
        for _ in range(gestures):
            if not self.game.window.screens:
                self._close()
                self.game = AppDriver()
            idle = 0 if self._board() else idle + 1
            if idle > 25 and start not in ("menus", "custom", "camp"):
                idle = 0
                self._go_to(start)
            self._gesture()

    def _close(self):
        if self.game:
            self.game.window.close()
            self.game.app.close()

    def _go_to(self, start):
        self.log.append(f"go to {start}")
        random, routes = self.random, self.game.app.routes
        routes.show_title()
        if start in ("battle", "hotseat"):
            scenario = find_scenario(random.choice(["duel", "bridge"]))
            blue = Seat(random.choice(["easy", "plain"])) if start == "battle" else Seat(name="שרה")
            routes.start_battle(Match.of(scenario, {"red": Seat(), "blue": blue}))
        elif start == "table":
            match = Match.of(
                find_scenario(random.choice(["duel", "bridge"])), {"blue": Seat("plain")}
            )
            typed = random.choice([(), ("red",), ("red", "blue")])
            seat_players(match, Players(game_master=True, typed_dice=typed))
            routes.start_battle(match)
        elif start == "position":
            match = played("bridge", seed=self.seed, plies=random.randrange(1, 30))
            routes.open_lab(match.state, match.info)
        elif start == "replay":
            routes.show_summary(self.finished)
            routes.show_replay(self.finished)
        elif start == "drill":
            routes.show_drills()
            self.game.screen.start(random.choice(self.game.screen.drills))
        elif start == "camp":
            run = new_run(random.choice(list(tables().companies)), "normal", random.randrange(99))
            hurt = replace(run.members[0], wounds=2, injuries=("fever",), renown=20)
            wagon = Spare("bow", broken=True), Spare("horse"), Spare("dagger")
            routes.show_run(RunStore(replace(run.with_member(hurt), wagon=wagon, coin=300)))
        elif start == "random":
            random.choice([routes.start_random_skirmish, routes.show_pool_draft])()
        elif start != "menus":
            {"lab": routes.open_lab, "custom": routes.show_custom_skirmish}[start]()
        self.game.step()

    def _gesture(self):
        game = self.game
        weights = {
            self.click_widget: 30,
            self.press_key: 22,
            self.click_board: 30 if self._board() else 0,
            self.type_text: 40 if getattr(game.screen.layer.focused(), "typing", False) else 0,
            self.escape: {"SheetScreen": 90}.get(game.screen_name, 12 * game.screen.overlay),
            self.follow_hint: 15 if game.screen_name == "BattleScreen" else 0,
            self.wait: 8,
            self.click_anywhere: 4,
            self.hover: 5,
            self.drag: 3,
            self.wheel: 4,
            self.resize: 1.5,
            self.drop: 0.7,
            self.change_text: 0.7,
            self.close_window: 0.4,
            self.fill_or_free_disk: 0.4,
        }
        (gesture,) = self.random.choices(list(weights), list(weights.values()))
        name, history = game.screen_name, self._history()
        plies = len(history)
        self.seen.update([name, gesture.__name__, f"in {game.app.settings.language}"])
        self.log.append(f"{name} at {game.window.size} × {game.window.text_scale}:")
        gesture()
        game.step()
        self.seen[f"commands in {name}"] += max(0, len(history) - plies)
        self.seen = +self.seen

    def _board(self):
        screen = self.game.screen
        model = getattr(screen, "model", screen)
        return None if screen.overlay else getattr(model, "board", None)

    def _history(self):
        screen = self.game.screen
        owner = getattr(getattr(screen, "model", None), "session", getattr(screen, "match", None))
        return owner.history if isinstance(owner, Match | Session) else ()

    def _do(self, action, *arguments):
        self.log[-1] += f" {action.__name__}{arguments!r}"[:120]
        action(*arguments)

    def _anywhere(self):
        return tuple(self.random.randrange(side) for side in self.game.window.size)

    def _on_a_widget(self):
        """A point on a control or a text with a tooltip, which may first be scrolled to."""
        self.game.ids()
        layer = self.game.screen.layer
        keys = [
            key
            for key, widget in layer.by_key.items()
            if (widget.blocks_pointer or widget.tooltip) and not isinstance(widget, Canvas)
        ]
        if not keys:
            return self._anywhere()
        # By family first, or a log of a hundred lines would get all the clicks.
        family = self.random.choice(sorted({key.split(".")[0] for key in keys}))
        key = self.random.choice([key for key in keys if key.split(".")[0] == family])
        self.log[-1] += f" [{key}]"
        layer.reveal(key)
        widget = layer.by_key.get(key)
        return widget.rect.clip(widget.clip).center if widget else self._anywhere()

    def _on_the_board(self):
        """On a fighter or near one."""
        board = self._board()
        squares = [each.position.square for each in board.state.fighters if each.position]
        x, y = self.random.choice(squares or [(2, 2)])
        reach = self.random.choice([0, 1, 3])
        dx, dy = (self.random.randint(-reach, reach) for _axis in "xy")
        return self.game.point(board.camera.at((x + dx, y + dy)))

    def _somewhere(self):
        places = [self._anywhere, self._on_a_widget] + [self._on_the_board] * bool(self._board())
        return self.random.choice(places)()

    def click(self, point, button=LEFT, pause=600):
        """With none of the driver's care: whatever is there gets it."""
        self.game.now += pause
        self.game.send(pygame.MOUSEMOTION, pos=point)
        self.game.send(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
        self.game.send(pygame.MOUSEBUTTONUP, pos=point, button=button)

    # The gestures

    def click_widget(self):
        self._do(self.click, self._on_a_widget())

    def click_board(self):
        """Twice, more often than not, since the first click only shows what would happen."""
        point = self._on_the_board()
        self._do(self.click, point)
        if self.random.random() < 0.7:
            self._do(self.click, point, LEFT, self.random.choice([50, 600, 600]))

    def click_anywhere(self):
        self._do(self.click, self._somewhere(), self.random.choice([LEFT, 2, RIGHT]), 50)

    def press_key(self):
        self._do(self.game.key, self.random.choice(KEYS))

    def escape(self):
        self._do(self.game.key, "escape")

    def follow_hint(self):
        """Chance alone would seldom get a battle as far as its wounds and its end."""
        for _ in range(3):
            self._do(self.game.key, "f2", "7", "enter")
            self.game.wait(1000, 500)

    def type_text(self):
        text = self.random.choice(TEXTS)
        self.log[-1] += f" type {text[:30]!r}"
        self.game.send(pygame.TEXTINPUT, text=text)
        self._do(self.game.key, self.random.choice(["enter", "tab", "left", "ctrl+a"]))

    def wait(self):
        self._do(self.game.wait, self.random.choice([100, 700, 3500]), 350)

    def hover(self):
        self._do(self.game.hover, self._somewhere())
        self.game.wait(700, 350)

    def drag(self):
        button = self.random.choice([LEFT, LEFT, 2, RIGHT])
        self._do(self.game.drag, self._somewhere(), self._somewhere(), button)

    def wheel(self):
        self._do(self.game.wheel, self._somewhere(), self.random.choice([-20, -1, 1, 20]))

    def resize(self):
        self._do(self.game.resize, self.random.choice(SIZES))

    def drop(self):
        self._do(self.game.drop, self.random.choice(self.files))

    def change_text(self):
        """As Settings would, from over any screen."""
        language, scale = self.random.choice(["en", "it"]), self.random.choice([1, 1.5, 1.75, 2])
        self.log[-1] += f" {language} at {scale}"
        self.game.app.change_settings(language=language, text_scale=scale)

    def close_window(self):
        self._do(self.game.close_window)

    def fill_or_free_disk(self):
        self.disk_full = not self.disk_full
        self.log[-1] += f" disk full: {self.disk_full}"


def main(count, first=0, gestures=300):
    # SDL would turn a request to terminate into one more event for the game.
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
    seen, failed = Counter(), []
    for seed in range(first, first + count):
        print(f"seed {seed}", end="\r", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            try:
                seen += Monkey(seed, Path(folder)).run(gestures)
            except Exception:
                failed.append(seed)
                traceback.print_exc()
    print(*(f"{times:7} {what}" for what, times in sorted(seen.items())), sep="\n")
    print(f"{count} seeds of {gestures} gestures; failed: {failed or 'none'}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
