"""Placed text in, facts out."""
