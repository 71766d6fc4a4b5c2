from django.urls import include, path

urlpatterns = [
    path("", include("exchange.archive.urls")),
    path("", include("exchange.other_tools.urls")),
    path("", include("exchange.sheets.urls")),
]
