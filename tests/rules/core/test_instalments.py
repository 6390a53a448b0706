import pytest

from rules.core.instalments import Instalments


@pytest.mark.parametrize(
    ("paid", "price", "offered", "taken", "shown", "complete"),
    [
        pytest.param(0, 5, 2, 2, "2/5", False, id="a part"),
        pytest.param(2, 5, None, 3, "5/5", True, id="the rest"),
        pytest.param(4, 5, 9, 1, "5/5", True, id="never more than is owed"),
        pytest.param(4, 3, 1, 0, "4/3", True, id="the price has fallen"),
    ],
)
def test_paying(paid, price, offered, taken, shown, complete):
    account = Instalments(paid, price)
    after = account.after(offered)
    assert (account.taken(offered), str(after), after.complete) == (taken, shown, complete)
