"""The options that a job takes, and the limits that it must keep to."""
