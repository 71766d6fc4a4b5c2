from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.urls.archives")),
    path("", include("tournaments.urls.competitions")),
    path("", include("tournaments.urls.embeds")),
    path("", include("tournaments.urls.leagues")),
    path("", include("tournaments.urls.other_tools")),
    path("", include("tournaments.urls.sheets")),
]
