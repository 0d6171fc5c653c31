"""Search by words: the inverted index, and marking what matched."""
