"""A level as files for an Amiga game: its maps, blocks, palettes and sizes."""
