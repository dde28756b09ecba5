"""The roofline of every kernel in a profile, as a dock of the timeline."""
