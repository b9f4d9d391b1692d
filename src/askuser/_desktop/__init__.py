"""The clipboard, dropped files, images and the editor program: effects that any driver can run."""
