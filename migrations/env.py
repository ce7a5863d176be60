"""Alembic's entry point. `mcm.store.migrate` passes a connection that is already in a transaction."""

from alembic import context

from mcm.store.schema import metadata, version

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=version.name,
    render_as_batch=True,
)
context.run_migrations()
