"""The licences of all that the download holds."""

import hashlib
import io
import re
import shutil
import sys
import tarfile
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path, PurePath
from urllib.request import urlopen

import click

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[1]
_LICENCE = re.compile(r"(?i)(licen[cs]e|copying|notice|lgpl)(?!.*\.pyc?$)")
_PREFACE = """\
Contrasto is under the MIT licence. It comes with the work of others, whose licences are in these
folders. The source of each Python package is at https://pypi.org under its name and version, and
that of each library at its address. The libraries are separate files, which you may replace.
"""


def gather_licences(modules: Iterable[str], libraries: Iterable[str], folder: Path) -> None:
    owners = packages_distributions()
    held = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    # Each program begins with PyInstaller's own loader.
    packages = [distribution(name) for name in sorted({*held, "contrasto", "pyinstaller"})]
    for package in packages:
        for file in package.files or ():
            if _LICENCE.match(file.name):
                inside = (part for part in file.parts[1:] if part != "licenses")
                _write(folder.joinpath(package.name, *inside), file.read_binary())
    for name, text in _of_pygames_libraries():
        _write(folder / "pygame-ce" / name, text)
    (folder / "Python").mkdir()
    shutil.copy(_of_python(), folder / "Python" / "LICENSE.txt")
    versions = (f"{each.name} {each.version}" for each in packages)
    lines = [_PREFACE, f"Python {sys.version.split()[0]}", *versions, ""]
    _write(folder / "README.txt", "\n".join([*lines, *_library_lines(libraries), ""]).encode())


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _of_python() -> Path:
    places = Path(sys.base_prefix), Path(shutil.__file__).parent
    return next(file for place in places for file in place.glob("LICENSE*"))


def _of_pygames_libraries() -> Iterator[tuple[str, bytes]]:
    """Its wheel has SDL and the codecs, but only its source release has their licences."""
    locked = tomllib.loads((_ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    source = next(each["sdist"] for each in locked if each["name"] == "pygame-ce")
    with urlopen(source["url"]) as response:
        data = response.read()
    if f"sha256:{hashlib.sha256(data).hexdigest()}" != source["hash"]:
        raise click.ClickException(f"{source['url']} is not the file that uv.lock names")
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for member in archive:
            if "/docs/licenses/" in member.name and (file := archive.extractfile(member)):
                yield PurePath(member.name).name, file.read()


def _library_lines(libraries: Iterable[str]) -> list[str]:
    known = tomllib.loads((_HERE / "libraries.toml").read_text(encoding="utf-8"))
    lines = set()
    for file in (PurePath(each).name for each in libraries):
        stem = file.lower().removeprefix("lib")
        entry = next((line for starts, line in known.items() if re.match(starts, stem)), None)
        if entry is None:
            click.echo(f"{file} is not in libraries.toml", err=True)
        lines.add(entry or file)
    return sorted(lines, key=str.lower)
