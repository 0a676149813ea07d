"""The colours of exported figures. They are the page's light theme, and a test holds the two together."""

COLOURS = {
    "ink": "#1c2430",
    "muted": "#566175",
    "rule": "#dde2ea",
    "state": "#116bd5",
    "valid": "#006a41",
    "invalid": "#d90051",
    "row": "#5145b5",
    "distance": "#826700",
    "column": "#00758a",
    "pull": "#a52fa0",
}

# Green is kept for the best that a run can do.
OUTCOME_COLOURS = {"invalid": COLOURS["invalid"], "valid": COLOURS["state"], "optimal": COLOURS["valid"]}
CONTENDER_COLOURS = tuple(COLOURS[name] for name in ("row", "distance", "column", "pull"))
