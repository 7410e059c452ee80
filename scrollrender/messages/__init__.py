"""Telling people: errors, notices and the commands that they can paste."""
