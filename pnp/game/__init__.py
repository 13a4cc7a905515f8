"""game.toml: its schema, variants and components, loaded into a Game."""
