"""How a site is organised: its pages, their tree, and the moves that editors make in it."""
