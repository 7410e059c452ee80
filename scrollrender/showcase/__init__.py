"""A path that the content chooses. `plan.py` is the way in."""
