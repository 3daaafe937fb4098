"""Boards, from each format that can describe one."""
