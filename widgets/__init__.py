"""Qt views, one package each, and the parts that they share."""
