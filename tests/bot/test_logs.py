import logging
import sqlite3
import sys

import pytest
from pydantic import TypeAdapter

from bot.logs import RedactingFormatter
from tests.shown import assert_only_in

ORDER = " ".join(["betray", "Corvane"])


def logged(message, *arguments, name="bot"):
    record = logging.LogRecord(name, logging.INFO, "", 0, message, arguments, None)
    return RedactingFormatter(["my.token", None, ""]).format(record)


def record_of(fault):
    try:
        fault()
    except Exception:
        return logging.LogRecord("bot", logging.ERROR, "", 0, "A command failed.", (), sys.exc_info())
    pytest.fail("Nothing was raised.")


def wrapped():
    try:
        int(ORDER)
    except ValueError as error:
        raise RuntimeError(ORDER) from error


@pytest.mark.parametrize(
    ("fault", "kept"),
    [
        (lambda: {}[ORDER], "KeyError"),
        (lambda: TypeAdapter(int).validate_python(ORDER), "ValidationError"),
        (lambda: sqlite3.connect(":memory:").execute(ORDER), "OperationalError: SQLITE_ERROR"),
        (lambda: open(ORDER), "No such file"),  # noqa: PTH123, SIM115
        (wrapped, "ValueError\nThat led to this"),
    ],
)
def test_a_fault_shows_where_and_what_kind_but_quotes_nobody(fault, kept):
    text = RedactingFormatter([]).format(record_of(fault))
    assert kept in text
    assert 'test_logs.py", line' in text
    assert_only_in("betray", logging.Formatter().format(record_of(fault)), not_in=text)


@pytest.mark.parametrize("secret", ["my.token", "5e" * 32, "aW50ZXJhY3Rpb24" * 8])
def test_secrets_are_hidden(secret):
    assert logged("POST /webhooks/123/%s failed", secret).endswith("POST /webhooks/123/[hidden] failed")


def test_a_lost_task_does_not_repeat_its_exception():
    text = logged(f"Task exception was never retrieved\nfuture: <Task exception=KeyError('{ORDER}')>", name="asyncio")
    assert text.endswith("never retrieved")
