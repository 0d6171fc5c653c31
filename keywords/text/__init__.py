"""Turning text into terms and phrases, in each language."""
