import pytest

from tests.browser.axe import audit  # noqa: F401 (a fixture)
from tests.browser.taps import Evening


@pytest.fixture
def evening():
    """`evening(server, page, **rules)` seats the page at a running game."""
    made = []

    def make(*args, **options):
        made.append(Evening(*args, **options))
        return made[-1]

    yield make
    for one in made:
        one.host.close()
