"""Changes to a venv, each a transaction: stage everything elsewhere, then swap it in by renames that can be undone.

All but `job` runs under the guard, with the venv as its working directory, so paths within the venv are relative.
"""
