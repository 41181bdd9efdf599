"""Workbooks: `grid` reads cells, `reader` makes a tree of them, `maker` makes a file, `patch` adds a round to one."""
