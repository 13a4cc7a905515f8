"""Runs the stages in order, for the commands and the Python API."""
