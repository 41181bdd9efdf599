"""Turns a file's tree of text into an event's facts, and reports what can't be understood."""
