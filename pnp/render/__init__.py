"""Sheets to PDF, and through that PDF to pixels."""
