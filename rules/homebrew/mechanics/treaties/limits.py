"""How many of a treaty a faction may have, and who may stand over whom."""

from rules.core.errors import Refused
from rules.core.wording.prose import number
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope


def _has(position: FactionPosition, key: str, *, as_senior: bool) -> bool:
    return any(tie.treaty == key and tie.made_it == as_senior for tie in position.ties)


def require_free(scope: Scope, key: str, *, is_maker: bool = True) -> None:
    """Refuse the scope's faction one more. If the sides differ, the maker is the senior or the imposer."""
    if is_maker or not scope.book.treaties[key].is_unequal:
        _require_room(scope, key)
    else:
        _require_free_to_submit(scope.own, key)


def _require_room(scope: Scope, key: str) -> None:
    own = scope.own
    rule = scope.book.treaties[key]
    if rule.most is not None:
        most = max(int(scope.number(rule.most)), 0)
        if sum(tie.treaty == key and (tie.made_it or not rule.is_unequal) for tie in own.ties) >= most:
            raise Refused(f"{rule.name}: {own.nation.name} may have {number(most)} at most.")
    if rule.senior and rule.exclusive and _has(own, key, as_senior=False):
        raise Refused(f"{rule.name}: {own.nation.name} is a junior itself, so it can have none.")


def _require_free_to_submit(junior: FactionPosition, key: str) -> None:
    rule = junior.book.treaties[key]
    if not (rule.senior and rule.exclusive):
        return
    if _has(junior, key, as_senior=False):
        raise Refused(f"{rule.name}: {junior.nation.name} already has a senior.")
    if _has(junior, key, as_senior=True):
        raise Refused(f"{rule.name}: {junior.nation.name} has juniors of its own, so it cannot be one.")
