"""What the download's programs run."""

from multiprocessing import freeze_support

from game.__main__ import start

freeze_support()  # A worker is this same program, started again.
start()
