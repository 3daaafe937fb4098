"""Builds the download for this system, tries it, and zips it in `dist/`."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tools.download.trial import play_in

_SPEC = Path(__file__).with_name("contrasto.spec")
_ROOT = _SPEC.parents[2]
_SYSTEMS = {"win32": "windows", "darwin": "mac"}


@click.command(help=__doc__)
def main() -> None:
    system = f"{_SYSTEMS.get(sys.platform, sys.platform)}-{platform.machine().lower()}"
    folder = _ROOT / "dist" / f"contrasto-{version('contrasto')}-{system}"
    shutil.rmtree(folder, ignore_errors=True)
    _build(folder)
    play_in(folder)
    archive = _zip(folder)
    click.echo(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")


def _build(folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        built = Path(scratch, "built")
        options = ["--log-level=WARN", f"--workpath={scratch}", f"--distpath={built}"]
        subprocess.run(
            [sys.executable, "-m", "PyInstaller", *options, _SPEC], cwd=_ROOT, check=True
        )
        folder.mkdir(parents=True)
        programs = list(built.glob("*.app")) or list((built / "Contrasto").iterdir())
        for each in (*programs, built / "licences"):
            shutil.move(each, folder)
    shutil.copy(_SPEC.with_name("README.txt"), folder)


def _zip(folder: Path) -> Path:
    archive = folder.with_name(f"{folder.name}.zip")
    if sys.platform == "darwin":  # An app's signature holds only if its links stay links.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(folder), "zip", folder.parent, folder.name)
    return archive


if __name__ == "__main__":
    main()
