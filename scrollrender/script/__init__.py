"""Scroll scripts: their text becomes commands, which make a timeline of every frame."""
