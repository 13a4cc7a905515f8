"""Print-and-play components from spreadsheets."""
