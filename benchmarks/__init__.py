"""Speed and memory, as ratios to something else measured in the same run. docs/limits.md has the latest figures."""
