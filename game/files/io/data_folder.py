"""The user's data folder: their own content, saves, settings and error reports."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """It may not exist yet. `CONTRASTO_HOME` puts it elsewhere."""
    elsewhere = os.environ.get("CONTRASTO_HOME")
    return Path(elsewhere) if elsewhere else user_data_path("contrasto", appauthor=False)
