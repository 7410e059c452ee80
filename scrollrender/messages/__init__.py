"""The messages that people read: errors, notices and commands to paste."""
