from django.urls import path

from tournaments.views import archives

urlpatterns = [
    path("l/<slug:slug>/archive.json", archives.download, name="export_league"),
    path("import-league/", archives.upload, name="import_league"),
    path("import-league/<int:pk>/", archives.follow, name="archive_upload"),
]
