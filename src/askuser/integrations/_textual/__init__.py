"""What `askuser.integrations.textual` is made of."""
