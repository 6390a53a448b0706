"""A transaction that reads first, and takes the write lock only when it has something to write."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any, TypeVar, TypeVarTuple, overload

from sqlalchemy import ClauseElement, Engine, Insert, SelectBase, bindparam, event, insert
from sqlalchemy.orm import class_mapper, make_transient_to_detached
from sqlmodel import Session, select
from sqlmodel.sql.expression import Select, SelectOfScalar

from bot.store.tables import Game, Outgoing, TableRow, Turn

R = TypeVar("R", bound=TableRow)
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Moved(Exception):
    """Something that the transaction read has changed since. It is undone, and should be run again."""


class Transaction(Session):
    """A session whose changed rows wait in memory, where `rows` sees them.

    Any other query writes them first, and so takes the lock.
    """

    def __init__(self, engine: Engine, take_lock: Callable[["Transaction"], None] | None) -> None:
        super().__init__(engine, expire_on_commit=False, autoflush=take_lock is not None)
        self._take_lock = take_lock
        self._loaded: dict[type[TableRow], list[tuple[dict[str, object], list[Any]]]] = {}
        self.is_locked = False
        self.held = ExitStack()
        """Locks to let go of when it ends."""
        self.check_unmoved: Callable[[Transaction], None] = lambda _: None
        """Called once it has the lock. It raises `Moved` if what was read no longer holds."""

    def lock(self) -> None:
        """Take the write lock. From here on other writers may be waiting, so nothing slow may follow."""
        if self.is_locked:
            return
        if self._take_lock is None:
            raise RuntimeError("A transaction that only reads has tried to write.")
        self.is_locked = True
        self._take_lock(self)
        self.check_unmoved(self)

    def rows(self, table: type[R], **values: object) -> list[R]:
        """The rows with those values, as this transaction has left them. They are read once, and nothing is written."""
        stored = self._loaded_rows(table, values)
        if deleted := self.deleted:
            stored = [row for row in stored if row not in deleted]
        return stored + [row for row in self._added(table) if _has(row, values)]

    def row(self, table: type[R], **values: object) -> R | None:
        return next(iter(self.rows(table, **values)), None)

    @overload
    def stored(self, query: SelectOfScalar[T], **values: object) -> Sequence[T]: ...

    @overload
    def stored(self, query: Select[*Ts], **values: object) -> Sequence[tuple[*Ts]]: ...

    def stored(self, query: Any, **values: object) -> Any:
        """What a query gives of rows that this transaction does not change, so that it need write nothing first.

        `values` are for its `bindparam`s.
        """
        with self.no_autoflush:
            return self.exec(query, params=values).all()

    def remove(self, row: TableRow) -> None:
        """Delete a row, even one that is yet to be written."""
        if row in self.new:
            self.expunge(row)
        else:
            self.delete(row)

    def _added(self, table: type[R]) -> list[R]:
        """That table's rows that are yet to be written, oldest first."""
        return [row for row in self.new if type(row) is table]

    def _loaded_rows(self, table: type[R], values: dict[str, object]) -> list[R]:
        loaded = self._loaded.setdefault(table, [])
        for wider, rows in loaded:
            if wider.items() <= values.items():
                return [row for row in rows if _has(row, values)] if wider != values else rows
        with self.no_autoflush:
            rows = list(self.exec(_selection(table, tuple(values)), params=values))
        loaded.append((values, rows))
        return rows

    def get_bind(self, mapper: Any = None, *, clause: ClauseElement | None = None, **options: Any) -> Any:
        """Take the lock before a statement that writes. A `do_orm_execute` listener would slow every query."""
        if clause is not None and not isinstance(clause, SelectBase):
            self.prepare_to_write()
        return super().get_bind(mapper, clause=clause, **options)

    def prepare_to_write(self) -> None:
        self.lock()
        self._loaded.clear()

    def insert_parents(self) -> None:
        """Insert new games and turns first: the tables declare no relationships, so the ORM would not."""
        parents: list[Game | Turn] = [*self._added(Game), *self._added(Turn)]
        for row in parents:
            if row.id is not None:
                self.expunge(row)
                self.connection().execute(_insertion(type(row)), _column_values(row))
                make_transient_to_detached(row)
                self.add(row)

    def insert_messages(self) -> None:
        """Insert new messages in one statement. The ORM would run one for each, to learn ids that nothing needs.

        The objects leave the transaction, so a later change to one is not stored. `rows` reads them afresh.
        """
        if messages := self._added(Outgoing):
            for message in messages:
                self.expunge(message)
            self.connection().execute(_insertion(Outgoing), [_column_values(one, but="id") for one in messages])


def _column_values(row: TableRow, but: str = "") -> dict[str, object]:
    columns = class_mapper(type(row)).columns
    return {column.key: getattr(row, name) for name, column in columns.items() if name != but}


def _has(row: TableRow, values: dict[str, object]) -> bool:
    return all(getattr(row, name) == value for name, value in values.items())


@cache
def _selection(table: type[R], names: tuple[str, ...]) -> SelectOfScalar[R]:
    """A query for rows by those columns. It is cached, since building a statement costs more than running it."""
    matching = select(table).filter_by(**{name: bindparam(name) for name in names})
    return matching.order_by(*class_mapper(table).primary_key)


@cache
def _insertion(table: type[TableRow]) -> Insert:
    return insert(table)


@event.listens_for(Transaction, "before_flush")
def _before_flush(session: Transaction, *_: object) -> None:
    session.prepare_to_write()
    session.insert_parents()
    session.insert_messages()
