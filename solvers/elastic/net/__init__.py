"""The elastic net of Durbin and Willshaw: cities pull on a ring while its tension keeps it short."""
