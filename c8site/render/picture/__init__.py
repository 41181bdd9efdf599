"""Drawing a PNG picture with nothing that a browser's Python lacks."""
