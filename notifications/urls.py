from django.urls import path

from notifications import views

urlpatterns = [
    path("l/<slug:slug>/channels/", views.channel_list, name="channels"),
    path("channels/<int:pk>/", views.channel_page, name="channel"),
    path("channels/<int:pk>/change/", views.change_channel, name="change_channel"),
    path("deliveries/<int:pk>/again/", views.redeliver, name="redeliver"),
]
