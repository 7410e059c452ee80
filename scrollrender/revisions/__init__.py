"""Files as they were at a git commit, read without touching the work tree or the index."""
