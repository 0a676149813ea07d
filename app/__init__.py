"""The web application and the command line. The mathematics is in `solvers`."""
