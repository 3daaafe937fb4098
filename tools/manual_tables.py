"""Tables as Markdown, and their places in the manual."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

DOCS = Path(__file__).parents[1] / "docs"
Row = Sequence[object]


def markdown(rows: Iterable[Row]) -> Iterator[str]:
    """The first row is the headings, and a row of one cell is a note below the table."""
    for index, row in enumerate(rows):
        yield f"| {' | '.join(map(str, row))} |" if len(row) > 1 else f"\n{row[0]}"
        if not index:
            yield "| --- " * len(row) + "|"


def publish(rows: Iterable[Row], table: str, page: Path | None) -> None:
    """Print the rows as they come, and then put them in the page, if one is given."""
    lines = []
    for line in markdown(rows):
        click.echo(line)
        lines.append(line)
    click.echo()
    if page:
        write_table(page, table, lines)


def write_table(page: Path, table: str, lines: Sequence[str]) -> None:
    """In place of whatever stands between the table's markers."""
    start, end = f"<!-- table: {table} -->\n", "<!-- end -->\n"
    before, after = page.read_text(encoding="utf-8").split(start)
    _, after = after.split(end, maxsplit=1)
    page.write_text("\n".join([before + start, *lines, "", end + after]), encoding="utf-8")
