"""Where a device's time goes: computing, communicating, copying or idling."""
