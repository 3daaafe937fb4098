"""The examples of the manual's page on scenarios work as they stand."""

import re
from pathlib import Path

from game.files.content.reader import read_own_content, shipped_content
from game.files.content.rulesets import read_ruleset
from game.files.scenario.reader import read_scenario
from game.play.script.runner import run_script

PAGE = Path(__file__).parents[3] / "docs" / "scenarios.md"


def test_each_example_is_a_valid_file(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    for part in [each for each in examples if each.startswith(("[players]", "[[event]]"))]:
        examples.remove(part)
        examples[0] += part
    scenario, content, ruleset = (tmp_path / f"{number}.toml" for number in range(len(examples)))
    for path, text in zip((scenario, content, ruleset), examples, strict=True):
        path.write_text(text, encoding="utf-8")
    assert [step.mismatches for step in run_script(read_scenario(scenario)).steps] == [()]
    assert read_own_content(content, shipped_content()).armoury.weapons["flail"].accuracy == 2
    assert read_ruleset(ruleset).values["prone"] == {"dice": 2, "defence": 1, "covers": "attacks"}
