"""The manual's links lead somewhere, and its commands take the options that it gives them."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from game.cli.main import contrasto

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@each_page
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_commands():
    pattern = re.compile(r"^ *(?:uv run )?contrasto (\w.*)", re.MULTILINE)
    lines = [line for page in PAGES for line in pattern.findall(text_of(page))]
    assert lines
    for line in lines:
        command, words = contrasto, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            command = command.get_command(click.Context(command), words.pop(0))
        assert command.make_context(line, words).args == []


def test_the_steps_in_its_tables_are_those_that_a_scenario_may_have():
    """In a process of its own, which has imported only what reading a scenario does."""
    tables = (re.findall(r"^\| `do` \|.*\n((?:\|.*\n)+)", text_of(page), re.M) for page in PAGES)
    rows = [row for found in tables for table in found for row in table.splitlines()]
    listed = {do for row in rows for do in re.findall(r"`(\w+)`", row.split("|")[1])}
    code = "from game.files.scenario.steps import COMMANDS; print(*COMMANDS)"
    known = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert listed == set(known.split())
