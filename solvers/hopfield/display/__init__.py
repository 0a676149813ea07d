"""What the networks show and say alike."""
