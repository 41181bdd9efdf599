"""The one way to change an event's file: pure actions, and the session that applies, verifies and saves them."""
