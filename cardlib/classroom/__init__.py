"""`carte class`: one laptop, a projector and a room of pupils. `docs/class.md` is its manual.

The server and each page's kernel share nothing but the database of `store.py`.
"""

__all__: list[str] = []
