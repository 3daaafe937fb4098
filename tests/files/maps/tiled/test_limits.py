import gzip
import tracemalloc
import zlib

import pytest

from game.files.maps import read_map
from game.files.maps.tiled.cells import zstd
from game.model.message import BadInput
from tests.files.maps.tiled.builders import (
    FIELD,
    encoded,
    layer,
    objects,
    png_header,
    refusal,
    tmx,
)


def chunk(x, y):
    return f'<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>'


def packed_layer(side, compression, data):
    inner = f'<data encoding="base64" compression="{compression}">{encoded(data)}</data>'
    return f'<layer width="{side}" height="{side}">{inner}</layer>'


def test_the_largest_map_opens_and_a_larger_one_does_not(tmp_path):
    assert read_map(tmx(tmp_path, "", width=512, height=512)).grid.width == 512
    assert "513 × 2 squares, and the limit is 512 × 512" in refusal(tmx(tmp_path, "", width=513))


@pytest.mark.parametrize(
    ("name", "pack"), [("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstd.compress)]
)
def test_a_layer_that_unpacks_hugely_is_never_unpacked(tmp_path, name, pack):
    path = tmx(tmp_path, packed_layer(2, name, pack(bytes(10_000_000))))
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="too_many_cells"):
            read_map(path)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_packed_data_that_is_cut_short_is_refused(tmp_path):
    assert "not valid zlib" in refusal(
        tmx(tmp_path, packed_layer(2, "zlib", zlib.compress(bytes(16))[:-3]))
    )


@pytest.mark.parametrize(
    ("body", "attributes", "cause"),
    [
        (packed_layer(100_000, "zlib", b""), {}, "unpacks to more than the limit"),
        (
            f'{FIELD}<layer><data encoding="csv">{chunk(0, 0)}{chunk(10**6, 0)}</data></layer>',
            {"infinite": 1},
            "1000001 × 1 squares",
        ),
        (FIELD + layer([1]) * 65, {"width": 512, "height": 512}, "more squares than the limit"),
        ("<group>" * 5000 + "</group>" * 5000, {}, "nested deeper than the limit of 64"),
        ("<group/>" * 1001, {}, "more layers than the limit"),
        (objects("<object/>" * 100_001), {}, "more objects than the limit"),
        (
            objects(f'<object type="wall"><polygon points="{"0,0 1,9999 " * 500}"/></object>'),
            {"height": 512},
            "cross more rows than the limit",
        ),
        ("", {"tilewidth": 10**6}, "its limits are 1 and 4096"),
        ("", {"tileheight": 0}, "its limits are 1 and 4096"),
        (objects('<object x="nan"/>'), {}, 'x is "nan"'),
        (objects('<object width="1e999"/>'), {}, 'width is "1e999"'),
        (objects('<object><polygon points="0,0 inf,0"/></object>'), {}, 'points is "inf"'),
        (
            FIELD + objects('<object gid="1" width="9999" height="9999"/>' * 200),
            {"width": 512, "height": 512},
            "spread over more squares",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_past_a_limit_is_refused(tmp_path, body, attributes, cause):
    assert cause in refusal(tmx(tmp_path, body, **attributes))


@pytest.mark.parametrize(
    "declaration",
    ['<!ENTITY a "aaaa">', '<!ENTITY a SYSTEM "other">', '<!ATTLIST map a CDATA "a">'],
)
def test_xml_declarations_are_refused(tmp_path, declaration):
    path = tmx(tmp_path, "")
    path.write_bytes(f"<!DOCTYPE map [{declaration}]>".encode() + path.read_bytes())
    assert "entities" in refusal(path)


def test_deep_json_is_refused(tmp_path):
    path = tmp_path / "deep.tmj"
    path.write_text('{"layers":' + "[" * 200_000 + "]" * 200_000 + "}")
    assert "nested too deeply" in refusal(path)


def test_files_that_include_themselves_are_refused(tmp_path):
    (tmp_path / "a.tsx").write_text('<tileset source="a.tsx"/>')
    (tmp_path / "a.tx").write_text('<template><object template="a.tx"/></template>')
    assert "itself" in refusal(tmx(tmp_path, '<tileset firstgid="1" source="a.tsx"/>'))
    assert "itself" in refusal(tmx(tmp_path, objects('<object template="a.tx"/>')))
    assert "not a Tiled tileset" in refusal(
        tmx(tmp_path, '<tileset firstgid="1" source="made.tmx"/>')
    )


@pytest.mark.parametrize(
    ("side", "cause"), [(50_000, "limit is 16384 a side"), (16_000, "more pixels than the limit")]
)
def test_a_huge_image_is_refused_by_its_header(tmp_path, side, cause):
    (tmp_path / "huge.png").write_bytes(png_header(side, side))
    assert cause in refusal(tmx(tmp_path, '<imagelayer><image source="huge.png"/></imagelayer>'))
