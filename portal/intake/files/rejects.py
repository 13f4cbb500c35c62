import polars as pl

from portal.intake.files.columns import Columns

_FORMULA = r"^([=+@\t\r]|-.)"


def rejects_csv(rows: pl.DataFrame, columns: Columns, file_name: str, *, header: bool) -> str:
    """Rejected rows under the import's own column names, so that they can be corrected and imported."""
    fields = rows.select(*columns.names)
    table = fields.hstack(rows.select(in_file=pl.lit(file_name), on_line="line", cause="fault", as_written="raw"))
    # A spreadsheet would run a cell that starts like a formula.
    return table.with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$1")).write_csv(include_header=header)
