"""The command line: each module parses its arguments, calls the rest of c8site, and prints. Only these print."""
