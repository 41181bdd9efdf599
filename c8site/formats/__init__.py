"""Reads YAML and workbooks into a tree of text, and writes changes back into their bytes. Nothing touches the disk."""
