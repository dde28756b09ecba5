"""Where in its code and in the cache an operator spends: the records that can be huge.

`records` reads each once, and `listings` makes columns of lines and instructions.
"""
