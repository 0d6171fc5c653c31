"""Read references that are written out as text.

A wrong title would be shown to readers as a work of its own, so where the text leaves a doubt a
reference gets none. Its authors, year, venue and numbers can still find the work.
"""
