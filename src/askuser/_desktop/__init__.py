"""The clipboard, dropped files, images and the external editor: I/O that is the same for every driver."""
