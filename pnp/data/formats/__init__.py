"""One module for each kind of file. Each turns bytes into Grids and knows nothing of headers."""
