"""Choosing a camera path from what a level shows. Start reading at `plan.py`."""
