"""Writing files so that none is lost."""
