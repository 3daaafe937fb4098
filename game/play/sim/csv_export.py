"""A batch as a spreadsheet, with one row for each battle."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from game.files.io.writing import write_atomically
from game.play.sim.playout import BattleRecord
from game.text.region import splits_at_semicolons
from game.text.say import sanitised

Records = Sequence[BattleRecord] | Mapping[str, Sequence[BattleRecord]]

DRAW = "draw"
SEPARATORS = {"comma": ",", "semicolon": ";"}
"""Excel splits at semicolons where the decimal mark is a comma, as it is in Italy."""

_FIRST_COLUMNS = ("battle", "seed", "winner", "reason", "rounds", "timeout")
_FORMULA = re.compile(r"""(^|[,;])(?=[\s"]*[-=+@＝＋－＠])""")


def usual_separator() -> str:
    """The name of the one that a spreadsheet on this system expects."""
    return "semicolon" if splits_at_semicolons() else "comma"


def write_csv(path: Path, records: Records, separator: str = ",") -> None:
    """Several matchups are labelled in a first column. Raises `BadInput` if it cannot write.

    Every number is whole, so only the separator differs between languages.
    """
    matchups = records if isinstance(records, Mapping) else {None: records}
    rows = [_row(label, each) for label, group in matchups.items() for each in group]
    columns = list(rows[0][0]) if rows else list(_FIRST_COLUMNS)
    counted = sorted({name for _, counts in rows for name in counts})
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(_escape_formulas, [*columns, *counted]))
    for cells, counts in rows:
        writer.writerow(
            [*map(_escape_formulas, cells.values()), *(counts.get(name, 0) for name in counted)]
        )
    # Excel needs the byte-order mark to read accents, and most other readers trip over it.
    needs_bom = separator != "," or not text.getvalue().isascii()
    write_atomically(path, text.getvalue().encode("utf-8-sig" if needs_bom else "utf-8"))


def _row(label: str | None, record: BattleRecord) -> tuple[dict[str, object], dict[str, int]]:
    """The cells that every row has, and the counts of the actions that this battle saw."""
    winner = DRAW if record.winner is None else record.winner
    first_cells = (
        record.number,
        record.seed,
        winner,
        record.reason,
        record.rounds,
        int(record.timed_out),
    )
    cells: dict[str, object] = {} if label is None else {"trial": label}
    cells |= zip(_FIRST_COLUMNS, first_cells, strict=True)
    cells |= {"withering_rolls": record.withering_rolls, "withering_hits": record.withering_hits}
    cells |= {f"{side}.standing": standing for side, standing in record.standing.items()}
    used = record.actions.items()
    return cells, {f"{side}.{do}": times for side, counts in used for do, times in counts.items()}


def _escape_formulas(cell: object) -> object:
    """Text that no spreadsheet will run, even one that splits the cell at the other separator."""
    if not isinstance(cell, str):
        return cell
    return _FORMULA.sub(r"\1'", sanitised(cell))
