"""Work that runs in other processes, so that the window stays live."""
