"""ASGI middleware: tracing, security checks, load shedding and the room socket's fast path."""
