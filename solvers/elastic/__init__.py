"""The elastic net: a ring that the cities pull into a tour."""
