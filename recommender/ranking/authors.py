"""Whose papers a list is to hold."""

from enum import StrEnum


class By(StrEnum):
    STRANGERS = "strangers"  # none of the reader's co-authors is on the paper
    CO_AUTHORS = "co-authors"
    ANYONE = "anyone"
