import pytest

from rules.core.wording.prose import indefinite


@pytest.mark.parametrize(
    "phrase", ["a city", "an embassy", "a unit", "a 70%", "an 80%", "an 8.5%", "an 11%", "an 18%", "a 110%", "a 1%"]
)
def test_the_article_follows_the_sound(phrase):
    assert indefinite(phrase.split()[1]) == phrase
