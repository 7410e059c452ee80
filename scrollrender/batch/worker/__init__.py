"""What a worker process does for one level."""
