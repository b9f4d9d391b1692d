"""A model's text as styled rows: Markdown, code and links.

Only punctuation that was markup is ever dropped. Rows are made as they are asked for, and the parser and
the lexers are imported by the first text that needs them.
"""
