"""Backups that any later release can restore, on either database.

A backup is a zip file. `manifest.json` names the migrations that were applied and, for each table, its rows, its last
id and the Parquet files that hold it.
"""
