"""What the rooflines of an operator and of a whole profile share."""
