"""The panels round the board: turn order, the actions, forecasts, prompts, sheets and the log."""
