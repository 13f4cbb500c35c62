"""What the press writes about, and how that meets what readers want."""
