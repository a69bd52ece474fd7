"""The ASGI layers in front of Django."""
