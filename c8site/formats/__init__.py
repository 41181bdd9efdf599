"""Bytes in, placed text out, and back again. Nothing here touches the disk."""
