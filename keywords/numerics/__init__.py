"""Operations on arrays and sparse matrices, which know nothing of text."""
