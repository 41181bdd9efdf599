"""Turns a club's own spreadsheet into events. `recognise.plan_import` is the way in, and `plan` runs the steps.

`blocks` finds the tables on its sheets. Each shape has a module that guesses the `roles` of a table's columns.
`splitting` sorts the rows into a `draft` for each event, and the shape's module reads their `cells`. `rounds` puts the
matches in order, and `events` makes an event of them.
"""
