"""askuser in agent frameworks: one module and one optional extra for each.

Importing this package loads none of them. `docs/integrations.md` describes each.
"""

__all__: list[str] = []
