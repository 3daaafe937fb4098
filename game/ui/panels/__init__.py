"""The panels round the board: the track, the actions, forecasts, prompts, sheets and the log."""
