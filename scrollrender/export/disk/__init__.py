"""A bootable floppy disk, on which a real 68000 scrolls the level."""
