"""Tools for writing a pack: starting, formatting, translating and looking things up."""
