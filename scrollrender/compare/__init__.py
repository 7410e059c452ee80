"""How two versions of a level differ."""
