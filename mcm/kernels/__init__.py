"""Compiled inner loops. Importing them loads numba, so only the functions that run them do."""
