import pytest
from click.testing import CliRunner

from game.cli.help import translate_usage_errors
from game.cli.main import contrasto
from game.text.catalog import set_language


@pytest.mark.parametrize(
    ("language", "arguments", "expected_text"),
    [
        ("it", "run", "Errore: Manca l'argomento 'SCENARIO'."),
        ("it", "run duel --seed x", "Valore non valido per '--seed': 'x' non è un numero valido."),
        ("it", "run duel --seed", "L'opzione '--seed' richiede un valore."),
        ("en", "run", "Error: Missing argument 'SCENARIO'."),
    ],
)
def test_a_usage_error_is_in_the_current_language(language, arguments, expected_text):
    translate_usage_errors()
    set_language(language)
    result = CliRunner().invoke(contrasto, arguments.split())
    assert result.exit_code == 2 and expected_text in result.output
