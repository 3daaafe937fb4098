"""Looking back on a battle: its summary and its replay."""
