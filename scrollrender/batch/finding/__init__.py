"""Finding the levels that a batch's inputs stand for."""
