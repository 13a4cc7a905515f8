"""A package, so that its modules can share one preview of a full-sized game."""
