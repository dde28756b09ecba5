"""How device work was dispatched: from the Python call, through the queue, to the launch."""
