"""Text and images above a picture."""
