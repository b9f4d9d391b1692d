"""What a panel does beside each kind of host: a Rich `Live`, a prompt_toolkit prompt and a Textual app."""
