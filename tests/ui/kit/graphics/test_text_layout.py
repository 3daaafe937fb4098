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


def test_a_name_that_is_cut_short_keeps_its_number():
    [[fragment]] = wrap_text((("Compagno d'armi 2", "regular"),), 14, 64, 1).lines
    assert fragment.text.startswith("Com") and fragment.text.endswith("… 2")
    assert fragment.width <= 64
