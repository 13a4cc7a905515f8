"""Files for print-on-demand services and virtual tabletops. `targets` lists them all."""
