"""The WSGI application, with its compiled code loaded before the first request."""

import os

from django.core.wsgi import get_wsgi_application

from core.files import create_files_private
from core.hooks import warming_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

create_files_private()
application = get_wsgi_application()
warming_up.send(sender=None)
