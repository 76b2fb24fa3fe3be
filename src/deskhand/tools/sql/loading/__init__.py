"""Turn a CSV file, a workbook or a Parquet file into typed DuckDB tables. Start reading at `pipeline.py`.

A Parquet file is copied as it is. Any other goes through four steps: `splitting` finds the tables on a sheet, `staging`
copies each into DuckDB as text, `column_types` infers its columns' types, and `reports` removes totals and headings.
"""
