"""Seeded sequences of commands, failures and users' own edits, with what must hold after each step."""
