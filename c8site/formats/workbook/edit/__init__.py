"""Changing cells of the organizer's workbook, and nothing else in it."""
