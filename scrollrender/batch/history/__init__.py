"""What earlier runs, the baseline and old commits hold of a level."""
