"""Made-up sites in many designs, for training. Real sites that declare every page's parent are nearly all books."""
