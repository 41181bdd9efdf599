"""Event files, in and out. YAML and workbooks are both read into a `tree`, and one parser turns that into an event."""
