"""Pages, the JSON API and sockets. A route reads the request, calls a service and picks a template."""
