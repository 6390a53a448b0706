import threading
from concurrent.futures import ThreadPoolExecutor

from rules.core.caching import cached_property


class Slow:
    def __init__(self, others):
        self.others = others

    @cached_property
    def value(self):
        self.others.wait()
        return object()


def test_working_out_one_games_value_holds_up_no_other_games():
    both_at_work = threading.Barrier(2, timeout=10)
    games = [Slow(both_at_work), Slow(both_at_work)]
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(lambda game: game.value, games)
    assert first is not second
    assert [game.value for game in games] == [first, second]
