"""How each run was trained and on what data, as columns over the runs."""
