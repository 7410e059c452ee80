"""Telling a batch's results: the gallery, the summary, JUnit XML and report.json."""
