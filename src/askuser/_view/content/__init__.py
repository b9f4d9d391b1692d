"""A model's text as styled rows: Markdown, code and links.

What is drawn is always sliced from the source text. A parser or a lexer only says which slice gets which
style, so nothing can be lost except the markup that docs/keys.md lists. Rows are made on demand, and
the parser and the lexers are imported by the first text that needs them.
"""
