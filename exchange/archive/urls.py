from django.urls import path

from exchange.archive import views

urlpatterns = [
    path("l/<slug:slug>/archive.json", views.download, name="export_league"),
    path("import-league/", views.upload, name="import_league"),
    path("import-league/<int:pk>/", views.upload_progress, name="archive_upload"),
]
