# PyInstaller's recipe. `python -m tools.download` runs it.
import sys
from importlib.metadata import files, version
from pathlib import Path

import pygame
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from game.resources import ASSETS, MAPS
from game.ui.art import window_icon
from tools.download.licences import gather_licences

FONTS = (
    "font_source_sans_pro",
    "font_source_serif_pro",
    "fonticon_mdi7",
    "fontpkg_heebo",
    "fontpkg_ibm_plex_sans_arabic",
)
# Our libraries can use these, and the game does not.
UNUSED = ["_hashlib", "_ssl", "curses", "numpy", "pydoc_data", "readline", "setuptools", "sqlite3"]
UNUSED += ["ssl", "tkinter", "unittest", "PIL._avif", "PIL._imagingft", "PIL._imagingtk"]
# tomli is compiled, and keeps its code in a module whose name is a hash.
COMPILED = [file.name.partition(".")[0] for file in files("tomli") if "__mypyc" in file.name]

found = Analysis(
    ["launcher.py"],
    pathex=[str(Path(SPECPATH).parents[1])],
    hiddenimports=[*collect_submodules("game"), *COMPILED],
    excludes=UNUSED,
    datas=[
        (ASSETS, "game/shipped/assets"),
        (MAPS, "game/shipped/maps"),
        *(each for font in FONTS for each in collect_data_files(font)),
        *copy_metadata("contrasto"),
    ],
)
# A graphics driver needs the system's own C++ runtime, which may be newer.
found.binaries = [e for e in found.binaries if not e[0].startswith(("libstdc++", "libgcc_s"))]
modules, icon = PYZ(found.pure), str(Path(workpath, "icon.png"))
pygame.image.save(window_icon(1024), icon)


def program(name, console):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("Contrasto", console=False)]
if sys.platform == "win32":  # There, a program with no console cannot print in one either.
    programs.append(program("contrasto-cli", console=True))
folder = COLLECT(*programs, found.binaries, found.datas, name="Contrasto")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Contrasto.app",
        icon=icon,
        version=version("contrasto"),
        info_plist={"NSHighResolutionCapable": True},
    )
gather_licences(
    modules=[name for name, _source, _kind in found.pure],
    libraries=[name for name, _source, kind in found.binaries if kind == "BINARY"],
    folder=Path(DISTPATH, "licences"),
)
