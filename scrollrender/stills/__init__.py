"""Whole pictures of a level, and diagrams."""
