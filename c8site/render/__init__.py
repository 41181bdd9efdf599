"""Results in, pages out. Templates get plain values and hold no rules."""
