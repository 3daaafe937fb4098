"""Sizes past which input is refused. All are far above real use."""

MAP_SIDE = 512
IMAGE_SIDE = 16384
FIGHTERS = 200
POOL = 200
UNPACKED_BYTES = 64 * 1024 * 1024
TOML_BYTES = 8 * 1024 * 1024
EDGE_SEGMENTS = 50_000
EDGE_LENGTH = 100_000
"""In squares, of all the edges on a map together."""
COORDINATE = 1_000_000
TOP_LEVEL = 9
TOKEN_TEXT = 32_000
"""In characters, so that a scene can hold a token for each of the most fighters."""
TOKEN_MEGAPIXELS = 25
TOKEN_JPEG_MEGAPIXELS = 120
"""A JPEG is shrunk as it is read."""
