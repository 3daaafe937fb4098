import pytest

from game.files.io.encoding import decode_text

BOARD = 'name = "Città"\ngrid = """\n' + ".#~^:*=_.#~^:*=_\n" * 30 + '"""\n'


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_board_of_punctuation_is_text(encoding):
    assert decode_text(BOARD.encode(encoding)) == BOARD


def test_a_short_file_in_utf_8_is_never_guessed_at():
    assert decode_text('name = "àèìòù"\n'.encode()) == 'name = "àèìòù"\n'


def test_a_declared_encoding_is_believed():
    assert decode_text("<a>Łódź</a>".encode("cp1250"), "windows-1250") == "<a>Łódź</a>"


def test_a_lenient_reading_gets_past_a_byte_that_is_no_text():
    assert decode_text(b'<layer name="a\x81"/>', lenient=True).startswith("<layer name=")
