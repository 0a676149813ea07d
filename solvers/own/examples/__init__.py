"""Short algorithms to read and change. `tourscape examples FOLDER` copies them."""
