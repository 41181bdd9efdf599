"""Where a rendered site goes: to a folder, to a browser, or to GitHub Pages. And the folder that it starts from."""
