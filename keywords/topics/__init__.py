"""Finding topics and fields among papers, and naming them."""
