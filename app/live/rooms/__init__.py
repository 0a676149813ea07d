"""Rooms and their viewers, and sharing the server's cores and memory among them."""
