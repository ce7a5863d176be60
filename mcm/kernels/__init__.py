"""The arithmetic that steps and distances share. Compiled kernels load numba, so import them when needed."""
