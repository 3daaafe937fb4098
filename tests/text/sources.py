"""Everything that the code and the shipped data ask the catalogs for."""

import ast
import re
from functools import cache
from typing import NamedTuple, get_args

import tomli

from game.battle.actions import BUILT_IN_ACTIONS
from game.battle.commands.action import Group
from game.battle.ecs.events import Cause, ControlChanged, Swing
from game.battle.ecs.requests import Cost
from game.battle.state.agenda import Reaction
from game.battle.state.goals import GoalKind
from game.battle.state.statuses import STATUS_KINDS, Ends
from game.board.lines import COMPASS
from game.model.edges import EdgeKind
from game.model.position import HEIGHTS
from game.model.ruleset import SECTIONS
from game.model.terrain import Terrain
from game.model.traits import Traits
from game.resources import ASSETS, MAPS
from game.rules.blows import ATTACK_KINDS
from game.rules.dice import ROLL_NAMES
from game.text.citations import CLAUSES, Origin

GAME = ASSETS.parent / "game"
PROSE_KEYS = ("name", "about", "goal", "text")


class Use(NamedTuple):
    """`facts` is None if they cannot be told from the call."""

    file: str
    key: tuple[str | None, str]
    is_code: bool
    facts: frozenset[str] | None


@cache
def _nodes():
    return [
        (path.relative_to(GAME).as_posix(), node)
        for path in sorted(GAME.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call | ast.Constant | ast.JoinedStr)
    ]


def _calls(*names):
    return [
        (file, node)
        for file, node in _nodes()
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names and node.args
    ]


def _literals(node):
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


@cache
def uses():
    """Each literal given to `_`, `in_context`, `message` or `say`."""
    found = []
    for file, call in _calls("_", "in_context", "message", "say"):
        context, text = call.args if call.func.id == "in_context" else (None, call.args[0])
        names = [keyword.arg for keyword in call.keywords]
        facts = None if None in names else frozenset(names)
        is_code = call.func.id in ("message", "say")
        context = context and getattr(context, "value", None)
        found += (Use(file, (context, each), is_code, facts) for each in _literals(text))
    return found


def texts_that_are_not_literal():
    return [f"{file}:{call.lineno}" for file, call in _calls("_") if not _literals(call.args[0])]


@cache
def strings():
    return {node.value for _, node in _nodes() if isinstance(node, ast.Constant)}


def _pattern(node):
    parts = (re.escape(v.value) if isinstance(v, ast.Constant) else r"[\w-]+" for v in node.values)
    return "".join(parts)


def _starts_as_a_code(node):
    first = isinstance(node, ast.JoinedStr) and node.values and node.values[0]
    return isinstance(first, ast.Constant) and re.match(r"\w+\.", first.value)


def built_codes():
    """A pattern for each code that `message` or `say` is given as an f-string."""
    calls = _calls("message", "say")
    return [(file, _pattern(c.args[0])) for file, c in calls if _starts_as_a_code(c.args[0])]


@cache
def possible_codes():
    """A pattern for every f-string that might be a code."""
    return {_pattern(node) for _, node in _nodes() if _starts_as_a_code(node)}


def term_reasons():
    calls = [(call, call.func.id == "Term") for _, call in _calls("Term", "halved")]
    return {each for call, second in calls for each in _literals(call.args[second])}


def _of(struct, field):
    return get_args(struct.__annotations__[field])


@cache
def derived_codes():
    """Those that are put together from the name of an action, a status, a terrain and so on."""
    families = {
        "action.{} action.{}.rule": [action.id for action in BUILT_IN_ACTIONS],
        "action.{}": ["react", "concede", "yield"],
        "nothing_for.{}": [
            "it",
            "ally",
            *(each.id for each in BUILT_IN_ACTIONS if each.targeting != "none"),
        ],
        "status.{} status.{}.effect status.{}.ends": [*STATUS_KINDS, "crashed", "out"],
        "reaction.{} reaction.{}.rule reaction.{}.told": [*get_args(Reaction), "none"],
        "terrain.{} terrain.{}.effect": [terrain.word for terrain in Terrain],
        "height.{} climb.{}": HEIGHTS,
        "field.{}": {
            field for action in BUILT_IN_ACTIONS for field in action.command.__struct_fields__
        }
        - {"table", "bonus"},
        "group.{}": get_args(Group),
        "cost.{}": get_args(Cost),
        "kind.{}": ATTACK_KINDS,
        "toward.{}": COMPASS,
        "trait.{}": Traits.__struct_fields__,
        "roll.{}": [*ROLL_NAMES, "join"],
        "clause.{}": {name for clauses in CLAUSES.values() for name in clauses},
        "term.{}.bonus term.{}.penalty": ["innate_attack", "innate_defence", "one_roll"],
        "origin.{}": get_args(Origin),
        "ends.{}": _of(Ends, "when"),
        "control.{}": _of(ControlChanged, "reason"),
        "edge.{}": get_args(EdgeKind),
        "door.{} door.{}.phrase": get_args(Swing),
        "way_out.{}": get_args(Cause),
        "way_out.{}.told": set(get_args(Cause)) - {"blow", "technique"},
        "out.{}": get_args(Cause),
        "cause.{}": set(get_args(Cause)) - {"conceded"},
        "wounded.{}": set(get_args(Cause)) - {"conceded", "chasm"},
        "result.{}": {*get_args(GoalKind), "defeat", "time", "yield"} - {"prevail"},
        "draw.{}": ["defeat", "time", "yield", "protect", "survive"],
        "key.{}": [f"{key}.{name}" for key, s in SECTIONS.items() for name in s.__struct_fields__],
        "{}": [
            f"{code}.{name}"
            for name, kind in STATUS_KINDS.items()
            for code in kind.forbids.values()
        ],
    }
    return {
        pattern.format(name)
        for patterns, names in families.items()
        for pattern in patterns.split()
        for name in names
    }


def _prose(value, key=None, inside=None):
    if isinstance(value, dict):
        return [each for name, inner in value.items() for each in _prose(inner, name, key)]
    if isinstance(value, list):
        return [each for inner in value for each in _prose(inner, key, inside)]
    is_prose = isinstance(value, str) and key in PROSE_KEYS
    return [(value, (inside, key) == ("fighter", "name"))] if is_prose else []


@cache
def content():
    """Each name and description in the shipped data: its file, and whether it is a proper name."""
    found = [
        (path.name, text, proper)
        for path in sorted(ASSETS.rglob("*.toml"))
        if path.name != "aliases.toml"
        for text, proper in _prose(tomli.loads(path.read_text(encoding="utf-8")))
    ]
    for path in sorted(set(MAPS.glob("*.tmx")) - {MAPS / "template.tmx"}):
        names = re.findall(r'<property name="name" value="([^"]*)"', path.read_text("utf-8"))
        found += ((path.name, name, False) for name in names[:1])
    return found
