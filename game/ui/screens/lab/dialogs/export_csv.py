"""The dialog that writes a batch's results for a spreadsheet."""

from pathlib import Path

from game.play.sim.csv_export import SEPARATORS, Records, usual_separator, write_csv
from game.text.say import _
from game.ui.app import App
from game.ui.kit import Child, RadioGroup
from game.ui.screens.common.page import labelled
from game.ui.screens.common.save_dialog import ExportDialog


class CsvDialog(ExportDialog):
    def __init__(self, app: App, name: str, records: Records) -> None:
        about = _("A row for each battle, for a spreadsheet.")
        super().__init__(_("Export the results"), about, name, ".csv", self._write_rows)
        self._app, self._records = app, records

    @property
    def _separator(self) -> str:
        return self._app.settings.separator or usual_separator()

    def extra_fields(self) -> Child:
        options = {"comma": _("Commas"), "semicolon": _("Semicolons")}
        return labelled(
            _("Separator"),
            RadioGroup("save.separator", options, self._separator, self._choose),
        )

    def _choose(self, separator: str) -> None:
        self._app.change_settings(separator=separator)

    def _write_rows(self, path: Path) -> None:
        write_csv(path, self._records, SEPARATORS[self._separator])
