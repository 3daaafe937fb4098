"""Computer players, which choose among a battle's legal commands."""
