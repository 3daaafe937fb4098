"""The user's data folder: their own content, saves, settings and error reports."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """It may not exist yet. `CONTRASTO_HOME` puts it elsewhere."""
    if elsewhere := os.environ.get("CONTRASTO_HOME"):
        return Path(elsewhere)
    # The Microsoft Store's Python redirects it, and Explorer must be given the real one.
    return Path(os.path.realpath(user_data_path("contrasto", appauthor=False)))


def exports_folder() -> Path:
    return data_folder() / "exports"
