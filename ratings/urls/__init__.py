from django.urls import include, path

urlpatterns = [
    path("", include("ratings.urls.matchmaking")),
    path("", include("ratings.urls.lab")),
    path("", include("ratings.urls.leaderboards")),
]
