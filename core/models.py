from django.db import models


class IdempotencyRecord(models.Model):
    """The answer to a request that must act only once, kept for when it is sent again.

    `request_digest` is of an API call's content, or of the browser that sent a form. `status` is 0
    until a form has been answered.
    """

    key = models.CharField(max_length=64, unique=True)
    request_digest = models.CharField(max_length=64)
    scope = models.PositiveBigIntegerField(null=True, help_text="The league that it acted in.")
    status = models.PositiveSmallIntegerField(default=0)
    headers = models.JSONField(default=dict)
    content = models.BinaryField(default=b"")
    session = models.JSONField(default=dict, help_text="What it put into the sender's session.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        db_table = "core_receipt"

    def __str__(self) -> str:
        return self.key
