"""The headers of a file download."""

from urllib.parse import quote


def attachment(name: str) -> dict[str, str]:
    """Return headers that make a browser save the reply, and never run it as a page of this origin."""
    return {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
