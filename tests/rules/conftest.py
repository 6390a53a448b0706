import builtins

import pytest


@pytest.fixture
def no_sum_of_floats(monkeypatch):
    """Fail at any `sum` of floats, whose last digits depend on the version of Python."""
    pythons_own = builtins.sum

    def checked(numbers, start=0):
        total = pythons_own(numbers, start)
        assert not isinstance(total, float), "Use float_sum."
        return total

    monkeypatch.setattr(builtins, "sum", checked)
