"""What the camera and the objects do in each frame, as data with no syntax."""
