"""Builds the site, publishes it, backs the club's files up, and starts a site folder."""
