"""A built site to a folder or to git, and the files that start a site folder."""
