"""Accounts in the admin site."""

from importlib import import_module
from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

admin.site.unregister(User)

# allauth's pages would show the secrets of two-factor codes, and let staff connect any account.
for app in map(apps.get_app_config, ("account", "mfa", "socialaccount")):
    import_module(f"{app.name}.admin")
    admin.site.unregister([model for model in app.get_models() if admin.site.is_registered(model)])


@admin.register(User)
class AccountAdmin(UserAdmin):
    def add_view(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        """Hash the password before the transaction that Django's view runs in, as it is slow."""
        if request.method == "POST":
            request.hashed_password = make_password(request.POST.get("password1"))
        return super().add_view(request, *args, **kwargs)

    def save_form(self, request: Any, form: Any, change: bool) -> User:
        if change or not form.cleaned_data["set_usable_password"]:
            return super().save_form(request, form, change)
        user = forms.ModelForm.save(form, commit=False)
        user.password = request.hashed_password
        return user
