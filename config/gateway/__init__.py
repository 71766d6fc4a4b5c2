"""The ASGI layer that waits for slow clients, so that Django's few threads never do.

Django's own ASGI handler would start a thread and a database connection for every request, store a
body of any size, and read a whole download into memory.
"""
