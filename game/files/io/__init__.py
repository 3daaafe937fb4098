"""Bytes and text, to and from the disk, with errors that name the file."""
