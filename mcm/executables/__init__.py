"""Executables: the functions that rows name, with their arguments and versions."""
