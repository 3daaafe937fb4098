"""What is posted in a chat: a turn or a round of a battle, and its text."""
