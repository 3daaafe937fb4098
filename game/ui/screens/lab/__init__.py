"""The maneuver lab in the window: a `Bench`, the tools that edit it, and a panel for each job."""
