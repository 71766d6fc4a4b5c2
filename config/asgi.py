"""The ASGI application, which `serve` runs."""

from config import wsgi
from config.gateway.application import Gateway

application = Gateway(wsgi.application)
