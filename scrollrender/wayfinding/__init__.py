"""Finding an actor's way through a level, with pure functions on a grid of solid cells."""
