"""After an unexpected error: save the battle, write a report, and say where both are."""

import platform
import secrets
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from game.files.io.data_folder import data_folder
from game.files.io.writing import write_atomically
from game.files.user.saves.format import write_save
from game.model.message import BadInput, Message, message
from game.play.match.autosave import Autosave
from game.play.match.saving import Recorder


def report_crash(error: BaseException) -> tuple[Message, ...]:
    """What to tell the user, a sentence at a time."""
    stem = f"error-{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}"
    battle = _rescue_battle(stem)
    text = _report_text(error, battle)
    report = _write_somewhere(
        f"{stem}.txt", lambda path: write_atomically(path, text.encode(errors="replace"))
    )
    messages = [message("crash_report.error", error=f"{type(error).__name__}: {error}"[:200])]
    if battle:
        messages.append(message("crash_report.battle", path=battle))
    elif Autosave.latest:
        messages.append(message("crash_report.no_battle"))
    messages.append(
        message("crash_report.report", path=report) if report else message("crash_report.no_report")
    )
    return tuple(messages)


def _rescue_battle(stem: str) -> Path | None:
    """The autosave, or another file if that could not be written."""
    latest = Autosave.latest
    if latest is None:
        return None
    match = latest.match
    # The error may lie in saving itself, and must still be reported.
    with suppress(Exception):
        if latest.error or not (match.file and match.file.exists()):
            return _write_somewhere(
                f"{stem}.json", lambda path: write_save(path, Recorder(match).save())
            )
    return match.file


def _write_somewhere(name: str, write: Callable[[Path], None]) -> Path | None:
    """In the folder of reports, or else in the system's temporary one."""
    with suppress(BadInput):
        write(path := data_folder() / "reports" / name)
        return path
    with suppress(BadInput, OSError):
        write(path := Path(tempfile.gettempdir()) / f"contrasto-{name}")
        return path
    return None


def _report_text(error: BaseException, battle: Path | None) -> str:
    lines = [f"Python {platform.python_version()} on {platform.platform()}"]
    for package in ("contrasto", "pygame-ce", "esper", "msgspec"):
        with suppress(PackageNotFoundError):
            lines.append(f"{package} {version(package)}")
    if battle and Autosave.latest:
        history = Autosave.latest.match.history
        lines.append(f"Battle: {battle}, after {len(history)} commands, the last of them:")
        lines += (f"  {ply.command}" for ply in history[-5:] if ply.beats)
    return "\n".join([*lines, "", "".join(traceback.format_exception(error))])
