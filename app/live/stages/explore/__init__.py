"""One run that can be played, rewound, changed and shared."""
