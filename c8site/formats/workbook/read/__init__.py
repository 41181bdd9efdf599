"""Reads a workbook's sheets into a tree of text, in which each piece knows its cell."""
