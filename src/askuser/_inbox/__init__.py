"""Answering a process's open asks from another terminal, with no daemon and nothing on disk but sockets.

The asking process makes an `Offer` for each open ask. `askuser inbox` finds the offers in a folder, and
keeps a `Visit` to each. Only the asking process decides which answer was first.
"""
