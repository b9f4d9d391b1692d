"""Drawing: the live region, the painter, and styles as escape sequences."""
