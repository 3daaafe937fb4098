"""Work that runs behind a `concurrent.futures.Executor`, so that the window stays live."""
