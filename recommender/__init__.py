"""Builds, communities and recommendations."""
