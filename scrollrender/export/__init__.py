"""What the export command writes: a bootable disk, or a level's data for a game."""
