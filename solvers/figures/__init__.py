"""Pictures for slides and reports. Importing matplotlib is slow, so import these modules only to draw."""

FIGURE_ENDINGS = (".png", ".svg", ".pdf")
