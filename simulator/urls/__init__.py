from django.urls import include, path

urlpatterns = [
    path("", include("simulator.urls.battles")),
    path("", include("simulator.urls.odds")),
]
