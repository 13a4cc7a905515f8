"""The vocabulary that every stage shares. It depends on no stage."""
