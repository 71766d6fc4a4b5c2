from django.urls import path

from ratings.club_nights import views

urlpatterns = [
    path("l/<slug:slug>/play/night/", views.club_night, name="club_night"),
    path("l/<slug:slug>/play/nights/", views.past_nights, name="past_nights"),
    path("nights/<int:pk>/", views.past_night, name="past_night"),
    path("nights/<int:pk>/reopen/", views.reopen_night, name="reopen_night"),
]
