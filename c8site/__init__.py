"""Pairings, standings and a static site for Crazier Eights tournaments."""

__version__ = "0.1.0"
