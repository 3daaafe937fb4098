"""The phases of a close-up, as animations."""

from game.battle.state.snapshot import BattleState
from game.ui.board.animation.animation import Animation
from game.ui.board.animation.close_up.moment import Moment
from game.ui.board.animation.close_up.stage import Phase, Stage

_STILL_MS = 1300


def close_up(moment: Moment, motion: bool, after: BattleState) -> list[Animation]:
    """Without `motion` it is one picture. From the impact on, the state is that `after`."""
    landing = {"crash": "crash", "out": "decisive", None: "hit" if moment.striker else "miss"}
    sound = landing[moment.ending]
    if not motion:
        return [
            Animation(
                _STILL_MS,
                sound,
                close_up=lambda painter, _: Stage(painter, moment, "impact", 1).draw(),
                foretells=after,
            )
        ]
    phases = [_phase(moment, "open", 150)]
    if moment.clash:
        phases += _phase(moment, "roll", 600, "dice"), _phase(moment, "lock", 300, "clash")
    if moment.striker:
        phases.append(_phase(moment, "strike", 220 if moment.clash else 300, "swing"))
    held = {"crash": 700, "out": 950, None: 500}[moment.ending]
    ending = _phase(moment, "impact", held, sound), _phase(moment, "close", 100)
    return [*phases, *(step._replace(foretells=after) for step in ending)]


def _phase(moment: Moment, phase: Phase, ms: int, sound: str | None = None) -> Animation:
    return Animation(
        ms, sound, close_up=lambda painter, progress: Stage(painter, moment, phase, progress).draw()
    )
