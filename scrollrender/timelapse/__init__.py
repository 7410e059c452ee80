"""A level's history in git, as a time-lapse."""
