"""A character that is being written, as the one fighter of a battle that nobody sees.

So the sheet has the Fighter tab's controls, its checks and its undo, and the rules' own numbers.
"""

from msgspec.structs import replace

from game.battle.battle import Battle
from game.battle.queries.sheet import Sheet
from game.battle.setup import Entrant, Setup
from game.battle.state.goals import Goals
from game.battle.state.snapshot import BattleState, FighterState
from game.files.content.profiles import with_techniques_known
from game.files.content.reader import all_content
from game.files.content.repertoires import known_repertoire
from game.files.content.settling import carried
from game.files.content.writer import profile_of
from game.files.user.own_characters import DEFAULT_COST, can_be_changed, keep_character
from game.model.grid import Grid
from game.model.position import Position
from game.model.profile import Profile
from game.model.terrain import Terrain
from game.play.lab.session import Session
from game.play.lab.sources import Source
from game.play.match.match import MatchInfo
from game.ui.app import App
from game.ui.screens.editing.editor import Editor

_ID = "character"
_BLANK = Profile(figure="sparring", cost=DEFAULT_COST)


class CharacterDraft(Editor):
    """It starts blank, or from the roster's entry `like`. Raises `BadInput`.

    `place` is where it is wanted, whose rules hold and whose gear and techniques are on offer.
    """

    def __init__(self, app: App, place: BattleState | Setup, like: str | None) -> None:
        content, rules = all_content(), place.rules
        self.library = place.repertoire | known_repertoire(rules)
        start = with_techniques_known(content.roster.get(like or "", _BLANK), self.library, rules)
        self.key = like if like and can_be_changed(like) else None
        """The entry that keeping it replaces."""
        self.name, self.cost = start.name if self.key else "", start.cost
        self._about = start.about if self.key else ""
        alone = Entrant(
            id=_ID,
            name=_ID,
            side="red",
            team="red",
            profile=start,
            position=Position((0, 0)),
            initiative=3,
        )
        setup = Setup(
            rules=rules,
            armoury=content.armoury.with_more(place.armoury),
            grid=Grid((Terrain.OPEN.value,)),
            entrants=(alone,),
            goals=Goals(sandbox=True),
            repertoire=carried(self.library, [start.traits]),
        )
        super().__init__(app, Session(Source(Battle.begin(setup, 0).state(), MatchInfo(""))))
        self._as_opened = self.profile, self.state.armoury

    @property
    def character(self) -> FighterState:
        return self.state[_ID]

    @property
    def numbers(self) -> Sheet:
        return self.session.battle.sheet(_ID)

    @property
    def profile(self) -> Profile:
        name = self.name.strip()
        return replace(profile_of(self.character), name=name, about=self._about, cost=self.cost)

    @property
    def unsaved(self) -> bool:
        return (self.profile, self.state.armoury) != self._as_opened

    def keep(self, key: str) -> None:
        """Raises `BadInput`."""
        keep_character(key, self.profile, self.state.armoury, self.state.repertoire)

    def redo(self) -> None:
        self.session.redo()

    def show(self) -> None:
        """There is no board."""
