"""Running text analysis on several cores or workers, and caching its results."""
