"""What pointing at the board does in the lab: play, move fighters about, add them."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.battle import edits
from game.files.content.reader import all_content
from game.files.content.writer import id_for, unshipped_gear
from game.model.grid import Square
from game.text import names
from game.text.say import _, in_context, translate_name
from game.ui import art
from game.ui.board import Frame, Ghost, Mark, Mode, look_of, side_number
from game.ui.kit import Child, Dropdown, theme
from game.ui.screens.lab.model import LabModel
from game.ui.screens.lab.widgets import side_options

_LEAST_INITIATIVE = 3


class Tool(Mode):
    """With any tool but the brush and the ruler, a fighter can be dragged anywhere."""

    icon: str

    def __init__(self, bench: LabModel) -> None:
        self.bench = bench
        self.held: str | None = None

    def name(self) -> str:
        raise NotImplementedError

    def hint(self) -> str:
        raise NotImplementedError

    def taken_up(self) -> None:
        """It has been chosen."""

    def palette(self) -> Iterable[Child]:
        return ()

    def cancel(self) -> bool:
        """Whether there was something to let go of."""
        held, self.held = self.held, None
        return held is not None

    def occupant(self, square: Square) -> str | None:
        return self.bench.picker.planner.occupants.get(square)

    def grab(self, square: Square) -> bool:
        self.held = self.occupant(square)
        return self.held is not None

    def drop(self, square: Square | None) -> None:
        held, self.held = self.held, None
        if held and square and self.occupant(square) != held:
            self.bench.edit(edits.Place(fighter=held, at=square))

    def right_click(self, square: Square) -> None:
        if fighter := self.occupant(square):
            self.bench.inspect(fighter)

    def marks(self) -> Iterator[Mark]:
        state, pointed = self.bench.state, self.bench.board.pointed
        held = next((each for each in state.fighters if each.id == self.held), None)
        if held and held.position:
            yield Frame(held.position.square, theme.GOLD)
        if held and pointed:
            yield Ghost(pointed, look_of(state, held))


class Play(Tool):
    icon = "sword-cross"

    def name(self) -> str:
        return in_context("tool", "Play")

    def hint(self) -> str:
        if self.bench.tab == "heat":
            return _("Point at a square to read it, and click to try from there. Drag any fighter.")
        return _(
            "Pick an action below and a target. Drag a fighter anywhere; right-click to edit it."
        )

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        if not self.held and self.bench.tab != "heat":
            yield from self.bench.picker.marks()

    def click(self, square: Square) -> None:
        bench = self.bench
        if bench.tab == "heat":
            bench.try_from(square)
            return
        if bench.tab != "compare" and self.occupant(square) in bench.targets:
            bench.tab = "odds"
        bench.picker.click(square)


class Arrange(Tool):
    """It also puts down a copy, or a fighter that was out."""

    icon = "cursor-move"
    copying = False

    def name(self) -> str:
        return in_context("tool", "Move")

    def hint(self) -> str:
        if self.held is None:
            return _("Click a fighter, then any square. No rule of movement applies.")
        fighter = names.fighter_name(self.bench.state, self.held)
        if self.copying:
            return _("Click a square for the copy of {fighter}.", fighter=fighter)
        return _("Click a square for {fighter}.", fighter=fighter)

    def take(self, fighter: str | None, copying: bool = False) -> None:
        self.held, self.copying = fighter, copying

    def grab(self, square: Square) -> bool:
        self.copying = False
        return super().grab(square)

    def click(self, square: Square) -> None:
        bench, held = self.bench, self.held
        if self.occupant(square) or all(each.id != held for each in bench.state.fighters):
            self.take(self.occupant(square))
            bench.selected = self.held or bench.selected
        elif held and self.copying:
            new, name = _newcomer(bench, bench.state[held].identity.name)
            self.held = (
                None if bench.edit(edits.Copy(fighter=held, id=new, name=name, at=square)) else held
            )
        elif held and bench.edit(edits.Place(fighter=held, at=square)):
            self.held = None


class Add(Tool):
    icon = "account-plus"

    def __init__(self, bench: LabModel) -> None:
        super().__init__(bench)
        self.content = all_content()
        self.like, self.side = next(iter(self.content.roster)), "red"

    def name(self) -> str:
        return in_context("tool", "Add")

    def hint(self) -> str:
        return _("Click an empty square.")

    def taken_up(self) -> None:
        """The user may have kept a fighter meanwhile, or deleted one."""
        self.content = all_content()
        if self.like not in self.content.roster:
            self.like = next(iter(self.content.roster))

    def palette(self) -> Iterable[Child]:
        roster = self.content.roster
        kinds = {key: translate_name(profile.name) for key, profile in roster.items()}
        tips = {key: translate_name(profile.about) for key, profile in roster.items()}
        sides = side_options(self.bench.state)
        yield Dropdown(
            "add.like", kinds, self.like, partial(setattr, self, "like"), tips=tips, width=170
        )
        yield Dropdown("add.side", sides, self.side, partial(setattr, self, "side"), width=110)

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        pointed, profile = self.bench.board.pointed, self.content.roster[self.like]
        if pointed and not self.held and not self.occupant(pointed):
            side = side_number(self.bench.state, self.side)
            yield Ghost(
                pointed, art.Look(profile.figure, side, profile.weapon, mount=profile.mount)
            )

    def click(self, square: Square) -> None:
        bench, profile = self.bench, self.content.roster[self.like]
        if fighter := self.occupant(square):
            bench.inspect(fighter)
            return
        for gear in unshipped_gear(self.content.armoury, profile):
            if gear.id not in bench.state.armoury:
                bench.edit(edits.Define.of(gear))
        new, name = _newcomer(bench, profile.name)
        # About what Join Battle would give it.
        initiative = _LEAST_INITIATIVE + (profile.traits.wits + profile.traits.awareness) // 2
        added = edits.Add(
            id=new, name=name, side=self.side, at=square, initiative=initiative, profile=profile
        )
        if bench.edit(added):
            bench.selected = new
            if self.side == "red" and len(bench.state.sides) == 1:
                self.side = "blue"


def _newcomer(bench: LabModel, name: str) -> tuple[str, str]:
    """An id and a name that nobody has: the second ogre is "Ogre 2"."""
    fighters, stem = bench.state.fighters, name.rstrip("0123456789 ") or name
    taken = {each.identity.name for each in fighters}
    numbered = (f"{translate_name(stem)} {number}" for number in range(2, len(taken) + 3))
    free = next(each for each in (stem, *numbered) if each not in taken)
    return id_for(stem, [each.id for each in fighters]), free
