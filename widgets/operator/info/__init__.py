"""Base Info: what was launched, against which baseline, and how long its blocks took."""
