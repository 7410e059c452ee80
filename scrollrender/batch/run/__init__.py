"""One run of a batch, in the main process."""
