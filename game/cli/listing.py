"""`contrasto list`: the scenarios and the scenes."""

import click

from game.cli.help import examples
from game.cli.options import json_option, print_json
from game.files.content.search_paths import SCENES
from game.files.scenario.scenario import Scenario
from game.files.user import library
from game.text.say import _, explain, sanitised, translate_name


@click.command(
    "list",
    short_help=_("List the scenarios."),
    help=_("List the scenarios, and then the scenes. The JSON holds the shipped scenarios."),
    epilog=examples("list", "list --json"),
)
@json_option
def command(as_json: bool) -> None:
    listed = library.scenarios()
    if as_json:
        print_json([_entry(each.value) for each in listed if each.value and not each.own])
        return
    taken = {each.id for each in listed}
    listed += (each for each in library.scenes() if each.id not in taken)
    width = max(len(each.id) for each in listed)
    for each in listed:
        description = _line(each.value) if each.value else explain(each.error) if each.error else ""
        click.echo(f"{sanitised(each.id):{width}}  {description}")


def _entry(scenario: Scenario) -> dict[str, object]:
    return {
        "id": scenario.id,
        "name": scenario.name,
        "kind": scenario.kind,
        "sides": scenario.sides,
    }


def _line(scenario: Scenario) -> str:
    if scenario.kind == "drill":
        kind = _("drill")
    elif scenario.path and scenario.path.parent.name == SCENES.name:
        kind = _("scene")
    else:
        kind = _(" against ").join(map(str, scenario.sides.values()))
    return f"{translate_name(scenario.name)} ({kind})"
