"""What the owner's page says about backups."""

from django import template

from config.backups.automatic import backup_status

register = template.Library()
register.simple_tag(backup_status)
