"""A question as lines of text, for plain rows and for a host's own dialogs."""
