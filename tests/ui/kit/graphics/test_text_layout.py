import random

import pytest

from game.ui.kit.graphics.text_layout import wrap_text


@pytest.mark.parametrize("limit", [30, 61, 150, 300])
def test_wrapping_keeps_every_letter_inside_the_limit(limit):
    text = "".join(random.Random(limit).choices("Wiè李  \n", weights=[9, 9, 3, 3, 2, 2, 1], k=600))
    block = wrap_text(((text, "regular"),), 16, limit, None)
    assert block.width <= limit
    kept = "".join(fragment.text for line in block.lines for fragment in line)
    assert "".join(kept.split()) == "".join(text.split())
