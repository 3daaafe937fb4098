"""Small files as a user would bring them."""

SCENARIO = """
name = "Cellar [red] {0}"
grid = "......"
[[fighter]]
id = "ada"
side = "north"
like = "knight"
at = [0, 0]
[[fighter]]
id = "bo"
side = "south"
like = "ogre"
at = [5, 0]
"""


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def open_field(*starts):
    """A Tiled map of 12 × 8 squares. Each start is `(side, x, y, fighter or "")`."""
    objects = "".join(
        f'<object id="{number}" type="start" x="{x * 32 + 16}" y="{y * 32 + 16}"><properties>'
        f'<property name="side" value="{side}"/>'
        + (f'<property name="fighter" value="{fighter}"/>' if fighter else "")
        + "</properties><point/></object>"
        for number, (side, x, y, fighter) in enumerate(starts, 1)
    )
    return (
        '<map version="1.10" orientation="orthogonal" width="12" height="8" tilewidth="32"'
        f' tileheight="32"><objectgroup id="1" name="people">{objects}</objectgroup></map>'
    )


SCENE = """name = "Cellar"
grid = "......."
[[fighter]]
id = "ada"
side = "red"
like = "sparring"
at = [0, 0]
initiative = 9
[[fighter]]
id = "bo"
side = "blue"
like = "sparring"
at = [3, 0]
initiative = 4
[[step]]
do = "end"
[[step]]
do = "end"
[[step]]
do = "add"
id = "cy"
side = "red"
at = [6, 0]
"""
"""It stands in round 2, with one fighter more than it began with."""
