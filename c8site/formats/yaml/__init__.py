"""Events in YAML: reading, creating and editing them."""
