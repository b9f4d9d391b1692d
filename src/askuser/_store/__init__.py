"""State that outlives the process: settings, the transcript, and asks that are still open."""
