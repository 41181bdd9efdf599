"""What a view asks about the app that it runs in."""

from flask import current_app

from c8site.publish.background import Publisher
from c8site.web.host import Host
from c8site.web.site import LiveSite


def current_site() -> LiveSite:
    site: LiveSite = current_app.extensions["c8site.site"]
    return site


def current_host() -> Host:
    host: Host = current_app.extensions["c8site.host"]
    return host


def current_publisher() -> Publisher:
    publisher: Publisher = current_app.extensions["c8site.publisher"]
    return publisher
