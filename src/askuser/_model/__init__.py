"""What is asked, what is answered, and the settings. No I/O."""
