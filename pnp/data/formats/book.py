"""What every kind of spreadsheet file offers, and the faults that they share."""

from typing import Protocol

from pnp.core.diagnostics import Place, PnpError, error
from pnp.data.grid import Grid
from pnp.data.options import ReadOptions


class Book(Protocol):
    sheets: dict[str, bool]  # each name, and whether it is visible; a CSV file has the one name ""

    def grid(self, sheet: str, options: ReadOptions) -> Grid: ...


def damaged(place: Place) -> PnpError:
    message = "the file is damaged, or was only partly saved"
    hint = "open it in your spreadsheet program and save it again, or go back to an earlier copy"
    return PnpError(error("corrupt-file", message, place, hint))


def locked(place: Place) -> PnpError:
    hint = "save a copy without the password, and use that"
    return PnpError(error("password", "the file is protected by a password", place, hint))


def not_a_spreadsheet(what: str, place: Place) -> PnpError:
    hint = "save or export the table as .xlsx, .ods or .csv"
    return PnpError(error("not-a-spreadsheet", f"this is {what}, which pnp cannot read", place, hint))
