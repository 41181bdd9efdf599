"""Events in workbooks: `opening` gives their cells, `read` makes a tree of those, and `edit` and `create` write."""
