"""From text to phrases, weights and topics."""
