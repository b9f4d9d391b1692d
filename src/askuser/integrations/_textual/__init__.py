"""The frontend and the widgets behind `askuser.integrations.textual`."""
