"""Charts, drawn on the server as SVG. Positions are percentages of the plot, so that it can take any size."""
