from django.urls import include, path

urlpatterns = [
    path("", include("ratings.club_nights.urls")),
    path("", include("ratings.lab.urls")),
    path("", include("ratings.leaderboards.urls")),
    path("", include("ratings.matchmaking.urls")),
    path("", include("ratings.seasons.urls")),
    path("", include("ratings.settings.urls")),
]
