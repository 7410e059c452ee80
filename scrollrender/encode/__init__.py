"""Turning a film into files that fit."""
