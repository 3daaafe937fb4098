"""The maneuver lab's screen.

`screen` lays out the `bars`, the `tools` and the `tabs`, and opens the `dialogs`. All of them
work on one `LabModel`, in `model`. The logic that needs no window is in `game.play.lab`.
"""
