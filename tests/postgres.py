"""The mark of a test that needs a PostgreSQL server."""

import pytest

from scripts.postgres import POSTGRES

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="TURNKEEPER_TEST_POSTGRES names no server")
