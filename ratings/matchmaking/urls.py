from django.urls import path

from ratings.matchmaking import views

urlpatterns = [
    path("l/<slug:slug>/play/", views.suggestions, name="suggestions"),
    path("l/<slug:slug>/play/teams/", views.balancer, name="balancer"),
]
