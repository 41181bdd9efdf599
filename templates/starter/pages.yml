# Checks each pull request, and publishes the main branch. In Settings > Pages, set Source to "GitHub Actions".
name: Site

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install c8site
        run: python -m pip install REQUIREMENT
      - name: Check the events
        run: c8site check
      - name: Find the site's address
        id: pages
        if: github.ref == 'refs/heads/main'
        uses: actions/configure-pages@v6
      - name: Build the site
        run: c8site build
        env:
          C8SITE_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
