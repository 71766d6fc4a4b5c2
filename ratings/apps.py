from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from ratings import archive
        from ratings.demo_night import hold_club_night
        from ratings.demo_seasons import add_seasons_and_tiers
        from ratings.services.current import seeding_strengths
        from ratings.services.settings import draw_check
        from tournaments import extensions
        from tournaments.services.archives.sections import SECTIONS

        import_module("ratings.receivers")
        extensions.demo_builders.append(add_seasons_and_tiers)
        extensions.demo_builders.append(hold_club_night)
        extensions.result_checks.append(draw_check)
        extensions.strength_sources.append(seeding_strengths)
        SECTIONS.append(archive.SECTION)
