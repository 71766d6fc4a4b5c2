"""The providers of single sign-on that the owner has set."""

from typing import Any

from allauth.socialaccount.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest


def providers(request: HttpRequest) -> dict[str, Any]:
    """Give allauth's providers, by the id that a connected account stores."""
    found = get_adapter().list_providers(request) if settings.SOCIALACCOUNT_PROVIDERS else []
    return {provider.sub_id: provider for provider in found}
