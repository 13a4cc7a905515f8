"""Puts Faces on paper: Sheets with their marks, grouped into print jobs."""
