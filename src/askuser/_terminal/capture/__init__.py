"""The host's streams and live displays, while a panel has the terminal."""
