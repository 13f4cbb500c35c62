"""Themes in short posts: MF-LDA in each window, tracked from one window to the next."""
