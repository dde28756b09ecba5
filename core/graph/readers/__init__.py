"""A module for each format of graph. `formats` tells them apart."""
