"""Certificates as files: their models, their schema, and exports to other checkers' formats."""

import json
from typing import Any

from verified.checker.certificate import MAX_BYTES
from verified.errors import InputError
from verified.files import StrPath, write_atomic


def certificate_text(certificate: dict[str, Any]) -> str:
    """The certificate as JSON, with one claim a line."""
    from verified.certify.models import Certificate  # pydantic is slow to import.

    def compact(value: object) -> str:
        return json.dumps(value, separators=(",", ":"), check_circular=False)

    claims = []
    for number, claim in enumerate(certificate["claims"]):
        # One claim at a time, since a validated copy of them all would double the memory.
        listing = certificate["class"] if number == 0 else {"family": "boxes:Z1"}
        Certificate.model_validate({**certificate, "class": listing, "claims": [claim]})
        claims.append(compact(claim))
    lines = ",\n".join(claims)
    head = f'"format":{compact(certificate["format"])},\n"class":{compact(certificate["class"])}'
    return f'{{{head},\n"claims":[\n{lines}\n]}}\n'


def write_certificate(path: StrPath, certificate: dict[str, Any]) -> None:
    text = certificate_text(certificate)
    if len(text) > MAX_BYTES:
        raise InputError(
            f"{path}: the certificate would pass the limit of {MAX_BYTES >> 20} MiB. "
            "Ask for fewer measures at a time."
        )
    write_atomic(path, text)


def schema_text() -> str:
    """The JSON Schema of a certificate."""
    from verified.certify.models import Certificate

    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | Certificate.model_json_schema(), indent=1) + "\n"
