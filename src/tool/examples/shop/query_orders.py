import sqlite3
from contextlib import closing

MAX_ROWS = 200


def main(sql: str) -> list[dict[str, object]]:
    # Read-only, so that a model is told when it tries to write.
    with closing(sqlite3.connect("file:data/shop.db?mode=ro", uri=True)) as database:
        database.row_factory = sqlite3.Row
        rows = database.execute(sql).fetchmany(MAX_ROWS + 1)
    if len(rows) > MAX_ROWS:
        raise ValueError(f"The query gives more than {MAX_ROWS} rows. Add a LIMIT, or aggregate.")
    return [dict(row) for row in rows]
