"""Turns a club's own spreadsheet into events. `plan.plan_import` is the way in.

`blocks` finds the tables on the sheets, `guess` gives each column a role, `shapes` reads the rows into drafts, with
`cells` for the text of one cell, and `events` makes an event of each draft.
"""
