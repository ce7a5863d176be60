"""The Music Browser: parse a request, call the API, fill a template. It needs the extra `web`."""
