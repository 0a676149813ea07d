"""A transiently chaotic network: it searches by chaos instead of noise, and settles as the chaos fades."""
