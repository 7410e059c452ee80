"""Compiling the hot loops with numba, and keeping their machine code."""
