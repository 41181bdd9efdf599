"""Turns a club's own spreadsheet into events. `recognise.plan_import` is the way in.

`blocks` finds the tables on its sheets. Each shape has a module that guesses the roles of a table's columns, and reads
its rows into a draft. `events` makes an event of a draft, and `plan` holds all of that for one file.
"""
