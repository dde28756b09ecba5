"""Model graphs and data pipelines: their readers, scopes and layout."""
