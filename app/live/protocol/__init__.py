"""What a page and the server say to each other, and how it is encoded."""
