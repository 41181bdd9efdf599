"""The tournament rules: facts in, results out, with no I/O, clock or global randomness.

A rule's docstring names its section of the guidelines, or says that it is c8site's ruling.
"""
