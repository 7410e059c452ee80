"""Keeping other sites and other programs away from the server."""

import secrets

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guarded(app: ASGIApp, port: int, token: str) -> ASGIApp:
    """Wrap the app so that it answers only its own page. Only static files need no token."""
    hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}

    def objection(scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This server answers only its own page."
        given = headers.get("x-token") or QueryParams(scope["query_string"]).get("token", "")
        is_public = scope["method"] in ("GET", "HEAD") and not scope["path"].startswith("/api/")
        if not (is_public or secrets.compare_digest(given.encode(), token.encode())):
            return "The token is missing or wrong. Open the address that the command printed."
        return None

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        problem = objection(scope)
        respond = PlainTextResponse(problem, 403) if problem else app
        await respond(scope, receive, send_with_headers)

    return serve
