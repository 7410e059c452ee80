"""Godot's 2D scenes, read with no engine and no script run."""
