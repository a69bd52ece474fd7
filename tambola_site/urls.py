from django.urls import include, path

from tambola_site import views

handler400 = views.bad_request

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("help/", views.help_page, name="help"),
    path("language/", views.language, name="language"),
    path("healthz", views.healthz, name="healthz"),
    path("metrics", views.metrics, name="metrics"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("favicon.ico", views.favicon),
    path("apple-touch-icon.png", views.favicon),
    path("", include("rooms.urls")),
]
