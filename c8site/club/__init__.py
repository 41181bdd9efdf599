"""Many events: the site folder, its people, their privacy, seasons and ratings."""
