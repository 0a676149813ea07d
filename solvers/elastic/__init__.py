"""Rings that the cities pull into a tour: the elastic net and the Kohonen ring, and what they share."""
