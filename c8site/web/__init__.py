"""The WSGI app: the site, the desk and the phones."""
