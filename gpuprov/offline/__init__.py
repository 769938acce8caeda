"""Bundles, for hosts that have no network: making one, planning from one, and sending its files."""
