"""The schema and all SQL, the same to its callers on SQLite and PostgreSQL."""
