"""Spreadsheets, read as designers keep them, into tables whose values remember their cells."""

from pnp.data.columns import Column
from pnp.data.options import ReadOptions
from pnp.data.reader import Reader
from pnp.data.row import Row
from pnp.data.table import Skipped, Table
from pnp.data.value import Value

__all__ = ["Column", "ReadOptions", "Reader", "Row", "Skipped", "Table", "Value"]
