"""Making an output fit a size: what it may give up, and the search for how much."""
