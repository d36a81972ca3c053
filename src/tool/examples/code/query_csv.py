import csv
import io
import sqlite3


def main(table: str, sql: str) -> list[dict[str, object]]:
    header, *rows = (row for row in csv.reader(io.StringIO(table)) if row)
    print(f"Read {len(rows)} rows with the columns {header}")

    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    # NUMERIC stores what looks like a number as one, and the rest as text.
    columns = ", ".join(f"{quoted(name)} NUMERIC" for name in header)
    database.execute(f"CREATE TABLE data ({columns})")
    database.executemany(f"INSERT INTO data VALUES ({', '.join('?' * len(header))})", rows)
    return [dict(row) for row in database.execute(sql)]


def quoted(name: str) -> str:
    return '"' + name.strip().replace('"', '""') + '"'
