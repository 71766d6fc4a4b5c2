from django.urls import path

from ratings.settings import views

urlpatterns = [
    path("l/<slug:slug>/ratings/", views.rating_settings, name="rating_settings"),
]
