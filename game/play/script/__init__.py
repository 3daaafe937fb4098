"""Playing a scenario's steps, for a script or a drill."""
