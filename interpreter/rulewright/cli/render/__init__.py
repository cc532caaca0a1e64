"""Tables, charts and other output that several commands share."""
