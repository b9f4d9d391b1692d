"""The boxed panel: its border, question, options, previews and review."""
