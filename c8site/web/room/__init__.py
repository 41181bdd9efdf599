"""The page that a player has on their phone, and the forms that it sends."""
