"""Give types to a table whose rows are all data. Unlike a file's, none of them is taken for a total or a heading."""

import csv
from pathlib import Path

from deskhand.core.tables import WholeTable
from deskhand.tools.sql.loading.column_types.inference import infer_types
from deskhand.tools.sql.loading.pipeline import building, columns_of
from deskhand.tools.sql.loading.staging import Staged
from deskhand.tools.sql.options import SqlOptions


def write_parquet(table: WholeTable, path: Path) -> list[str]:
    """Write the table with its numbers and dates typed. Return a remark on each column that needs one."""
    staged, text = Staged(table.columns), path.with_suffix(".text")
    with text.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([line, False, *row] for line, row in enumerate(table.rows, 1))
    columns = {"line": "BIGINT", "suspect": "BOOLEAN", **dict.fromkeys(staged.cells, "VARCHAR")}
    with building(path.with_suffix(".duckdb")) as db:
        db.execute(
            f"""CREATE TEMP TABLE staged AS FROM read_csv(?, columns = {columns},
                auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', new_line = '\\r\\n')""",
            [str(text)],
        )
        kept = list(columns_of(staged, infer_types(db, staged.labels, "true", "row", SqlOptions(source=str(path))), {}))
        selection = ", ".join(f"{sql} AS {column.sql}" for column, sql in kept)
        db.sql(f"SELECT {selection} FROM staged ORDER BY line").write_parquet(str(path))
    return [f"{column.name}: {said}" for column, _ in kept if (said := column.warning or column.remark)]
