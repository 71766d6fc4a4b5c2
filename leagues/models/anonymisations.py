from django.db import models


class Anonymisation(models.Model):
    """Which player was anonymised, without their name, so that a restore can do it again.

    It has no foreign key, since it outlasts its player, its league and any restore. An id alone
    may be someone else's in another site's backup, so the times of creation must agree as well.
    """

    at = models.DateTimeField()
    league_created_at = models.DateTimeField()
    player_id = models.PositiveBigIntegerField()
    # Empty for a player from before such times were kept.
    player_created_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "tournaments_anonymisation"

    def __str__(self) -> str:
        return f"Anonymisation of player {self.player_id}"
