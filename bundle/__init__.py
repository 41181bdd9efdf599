"""Makes `site/app/`: the desk as a static page, with the Python that it runs on."""
