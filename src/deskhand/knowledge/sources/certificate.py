"""The certificate with which an application proves itself to Microsoft Entra."""

import base64
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from deskhand.core.errors import ConfigError


def signer(file: Path, client_id: str) -> Callable[[str], str]:
    """Return a function that signs a client assertion for a token address. The file has a key and its certificate."""
    import jwt
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey

    unfit = ConfigError(f"{file} must hold an RSA key with no password, and its certificate, both in PEM format.")
    try:
        pem = file.read_bytes()
        key, certificate = serialization.load_pem_private_key(pem, None), x509.load_pem_x509_certificate(pem)
    except OSError as error:
        raise ConfigError(f"Cannot read {file}: {error.strerror}.") from None
    except (ValueError, TypeError):
        raise unfit from None
    if not isinstance(key, RSAPrivateKey):
        raise unfit
    signing_key = jwt.Key.load(key, "PS256")
    headers = {"x5t#S256": base64.urlsafe_b64encode(certificate.fingerprint(hashes.SHA256())).decode()}

    def sign(token_url: str) -> str:
        now = int(time.time())
        claims = {"aud": token_url, "iss": client_id, "sub": client_id, "jti": str(uuid.uuid4())}
        return jwt.encode(claims | {"iat": now, "nbf": now, "exp": now + 600}, signing_key, headers=headers)

    return sign
