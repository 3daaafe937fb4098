"""What was played, a line for each turn: the log's own sentences, less its bookkeeping."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.battle.actions.end import End
from game.battle.battle import Beat
from game.battle.ecs import events as e
from game.battle.state.snapshot import BattleState, FighterState
from game.rules.dice import Pool, Roll
from game.text import names
from game.text.digest.paragraph import Paragraph, Sentence
from game.text.digest.scores import attack_score, contest_score, join_score
from game.text.names import fighter_name
from game.text.narration import declaration, narrate
from game.text.say import _, capitalised, say, translate_name

_IMPLIED = {"guarding", "flurrying", "hurried", "sprinting", "opening", "steady", "outclashed"}
"""Statuses that go without saying, after the action or the roll that brings them."""


def turn_lines(beats: Iterable[Beat], faces: bool) -> Iterator[str]:
    """With `faces`, each roll shows its dice."""
    turn = _TurnDigest(faces)
    for beat in beats:
        event, active = beat.event, beat.state.order.active
        # A clash starts its fighter's turn in the middle of another's.
        if isinstance(event, e.TurnStarted | e.TurnResumed) and event.fighter == active:
            yield from turn.lines()
            turn = _TurnDigest(faces)
        turn.add(beat)
    yield from turn.lines()


def change_of(name: str, before: int, now: int) -> str:
    """In words, or the 2 of "Harpy 2" would run into the numbers."""
    return say("edit.counted", name=name, before=before, after=now)


class _TurnDigest:
    def __init__(self, faces: bool) -> None:
        self._faces, self._paragraph = faces, Paragraph()
        self._rolls: dict[str, Roll] = {}
        self._joins: list[tuple[int, str]] = []
        self._initiative_before: dict[str, int] = {}
        self._breakers: set[str] = set()
        self._fighters: tuple[FighterState, ...] = ()
        self._by_technique = False
        self._area_user: str | None = None
        self._area_roll: Sentence | None = None
        """The last roll against somebody in that fighter's area."""
        self._awaiting_roll: Sentence | None = None
        """The last sentence, if it tells of an action whose dice may follow."""
        self._move: tuple[e.Moved, Sentence] | None = None
        """The dashes so far as one, while nothing has come between them, and their sentence."""

    def lines(self) -> Iterator[str]:
        if self._joins:
            yield _("Join Battle: {scores}.", scores=[each[1] for each in sorted(self._joins)])
        if line := " ".join(filter(None, (str(self._paragraph), self._initiative()))):
            yield line

    def add(self, beat: Beat) -> None:
        event, state = beat.event, beat.state
        if isinstance(event, e.Rolled):
            self._rolls[event.roll.pool.name] = event.roll
            return
        rolls, self._rolls, self._fighters = self._rolls, {}, state.fighters
        match event:
            case e.Declared():
                self._declare(event, state)
            case e.Struck():
                blow = event.exchange.blow
                label = _(
                    "{fighter} against {target}",
                    fighter=fighter_name(state, blow.by),
                    target=fighter_name(state, blow.target),
                )
                score = attack_score(event, rolls, state, self._faces)
                self._open_area_roll(blow.by, blow.target, state)
                self._settle(label, score)
            case e.Contested():
                pool = event.contest.pool
                label = f"{fighter_name(state, pool.by)} ({names.roll_name(pool.name)})"
                if isinstance(event.contest.opposition, Pool):
                    self._open_area_roll(pool.by, event.contest.opposition.by, state)
                self._settle(label, contest_score(event, rolls, self._faces))
            case e.InitiativeShifted() if event.shift.reason == "join":
                self._joins.append((-event.now, join_score(event, rolls, state, self._faces)))
            case e.InitiativeShifted(shift=shift):
                self._initiative_before.setdefault(shift.fighter, event.now - shift.amount)
                self._breakers |= {shift.fighter} if shift.reason == "break" else set()
            case e.Moved(how="dash"):
                self._dash(event, beat)
            case e.Moved(how="dragged"):
                self._drag(beat)
            case e.AreaCovered():
                self._awaiting_roll, self._area_user = None, state.order.active
            case e.Reacted() if event.reaction.startswith("clash"):
                self._awaiting_roll = self._tell(_text_of(beat), event.fighter, state)
            case _ if self._is_news(event, state):
                for line in narrate([beat]):
                    if line.weight in ("action", "result", "major"):
                        self._tell(line.text, line.fighter, state)

    def _is_news(self, event: e.Event, state: BattleState) -> bool:
        match event:
            case e.StatusGained():
                return self._by_technique or event.status.kind not in _IMPLIED
            case e.StatusLost():
                return event.status.bond == "victim" and bool(state[event.fighter].position)
            case e.ControlChanged():
                return event.reason == "won"
            case e.ItemFlew():
                return event.lost or event.how == "disarmed"
        return not isinstance(event, e.Affected | e.BattleEnded)

    def _tell(
        self, text: str, fighter: str | None, state: BattleState, acts: bool = False
    ) -> Sentence:
        self._awaiting_roll = self._move = None
        return self._paragraph.add(text, fighter, fighter_name(state, fighter or ""), acts)

    def _declare(self, event: e.Declared, state: BattleState) -> None:
        command, actor = event.command, state[event.by]
        self._by_technique = command.action_id in state.repertoire.techniques
        self._awaiting_roll = self._area_user = None
        if text := declaration(event, state):
            made = names.choices_made(command, state, ("kind", "weapon", "item"))
            unusual = ", ".join(each for each in made if each != names.kind_name("withering"))
            text = f"{text} ({unusual})" if unusual else text
            self._awaiting_roll = self._tell(text, event.by, state, acts=True)
        elif (
            isinstance(command, End) and {*actor.turn.done} <= {End.do} and not actor.stride.metres
        ):
            idle = _("{fighter} does nothing", fighter=fighter_name(state, event.by))
            self._tell(idle, event.by, state)

    def _open_area_roll(self, by: str, target: str, state: BattleState) -> None:
        """The user of an area has been named already: "Against Ada: …; against Bo: …"."""
        if by != self._area_user or self._awaiting_roll:
            return
        label = _("against {target}", target=fighter_name(state, target))
        goes_on = any(each is self._area_roll for each in self._paragraph.sentences[-1:])
        self._area_roll = self._paragraph.add(label if goes_on else capitalised(label))
        self._area_roll.link, self._awaiting_roll = "" if goes_on else None, self._area_roll

    def _settle(self, label: str, score: str) -> None:
        """The score ends the sentence of its action, or else has one under that label."""
        sentence = self._awaiting_roll or self._paragraph.add(label)
        sentence.outcome, self._awaiting_roll, self._move = score, None, None

    def _dash(self, event: e.Moved, beat: Beat) -> None:
        if self._move:
            so_far, sentence = self._move
            event = replace(event, metres=so_far.metres + event.metres)
            sentence.clauses[-1] = _text_of(Beat(event, beat.state))
            self._move = event, sentence
        elif (charge := self._awaiting_roll) and charge.subject:
            charge.clauses.insert(-1, _text_of(beat))
        else:
            self._move = event, self._tell(_text_of(beat), event.fighter, beat.state, acts=True)

    def _drag(self, beat: Beat) -> None:
        """It is told once, and does not part the dashes that it comes between."""
        if not self._move or self._paragraph.sentences[-1] is self._move[1]:
            self._paragraph.add(_text_of(beat))

    def _initiative(self) -> str:
        """Where each one's has got to, however many steps that took."""
        changes = []
        for fighter in self._fighters:
            now = fighter.initiative.score
            before = self._initiative_before.get(fighter.id, now)
            if fighter.position and before != now:
                change = change_of(translate_name(fighter.identity.name), before, now)
                broke = fighter.id in self._breakers
                changes.append(_("{change} with a Break", change=change) if broke else change)
        return _("Initiative: {changes}.", changes=changes) if changes else ""


def _text_of(beat: Beat) -> str:
    return narrate([beat])[0].text
