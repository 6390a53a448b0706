"""Alembic's entry point. `bot.store.schema` hands it an open connection."""

from alembic import context

from bot.store.tables import TableRow

connection = context.config.attributes["connection"]
context.configure(connection=connection, target_metadata=TableRow.metadata, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
