"""What is kept outside the process: settings in files and variables, and the transcript."""
