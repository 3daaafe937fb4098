"""What docs/architecture.md says of the code's shape, where import-linter cannot see it."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(
        ".__init__"
    ): path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "game").rglob("*.py"))
}
TREES = {module: ast.parse(source) for module, source in SOURCES.items()}
IMPORT = ast.Import | ast.ImportFrom


def run_time_imports(node):
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (each.name for each in node.names)
    elif isinstance(node, ast.ImportFrom):
        inner = (f"{node.module}.{each.name}" for each in node.names)
        yield from (each if each in TREES else node.module for each in inner)
    for child in ast.iter_child_nodes(node):
        yield from run_time_imports(child)


def test_no_modules_import_each_other():
    graph = {module: set(run_time_imports(tree)) & set(TREES) for module, tree in TREES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)


def test_an_import_inside_a_function_says_that_it_is_for_start_up():
    unexplained = [
        f"{module}:{node.lineno}"
        for module, tree in TREES.items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        and not re.search("start-up", "".join(lines_of(module, function)), re.IGNORECASE)
        for node in ast.walk(function)
        if isinstance(node, IMPORT)
    ]
    assert unexplained == []


def lines_of(module, node):
    return SOURCES[module].splitlines()[node.lineno - 1 : node.end_lineno]


def test_one_type_name_means_one_thing():
    homes = defaultdict(list)
    for module, source in SOURCES.items():
        for match in re.finditer(r"^(?:class ([A-Z]\w+)|([A-Z][a-z]\w+) = )", source, re.MULTILINE):
            homes[match[1] or match[2]].append(module)
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}


def test_only_the_battle_writes_components():
    writing = re.compile(
        r"\.(put|drop)\((?!None)[A-Z]|\b(world|fighter|me|enemy)\.(put|drop|load)\("
    )
    writers = {module for module, source in SOURCES.items() if writing.search(source)}
    assert {module.split(".")[1] for module in writers} == {"battle"}


def test_the_rules_ask_terrain_for_its_properties_and_never_for_its_name():
    rules = ("game.rules", "game.board", "game.battle", "game.ai")
    naming = [module for module, source in SOURCES.items() if re.search(r"Terrain\.[A-Z]", source)]
    assert "game.model.terrain" in naming
    assert [module for module in naming if module.startswith(rules)] == []
