"""The screens that draw up a custom skirmish and place its fighters."""
