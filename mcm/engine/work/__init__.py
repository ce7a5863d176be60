"""Units of work: pure functions that run in workers, and import nothing of the database."""
