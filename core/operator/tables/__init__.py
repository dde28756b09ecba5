"""An operator's registered tables. Each module here lists its own in `ANALYSES`."""
