"""Collects what a refutation rests on. Any unexpected finding leaves it undecided."""

import math
from dataclasses import dataclass, field
from typing import Any

import verified
from verified.limits import Limit
from verified.proofs.kernel.rules import NotProved


def seconds_left(limit: Limit) -> float | None:
    """The rest of a limit, in the form of a `time_limit` argument."""
    return None if math.isinf(limit.remaining) else limit.remaining


@dataclass
class Evidence:
    limit: Limit
    #: What was found, a sentence each.
    findings: list[str] = field(default_factory=list)
    #: Certificates that the checker accepted, by a name that suits a file.
    certificates: dict[str, dict[str, Any]] = field(default_factory=dict)

    def confirm(self, condition: object, finding: str) -> None:
        if not condition:
            raise NotProved(f"could not confirm: {finding}")
        self.findings.append(finding)

    def keep(self, name: str, certificate: dict[str, Any] | None) -> None:
        if certificate is None or not verified.check(certificate).accepted:
            raise NotProved(f"no accepted certificate for {name}")
        self.certificates[name] = certificate

    def claim(self, name: str, cls: Any, *statements: str, about: str | None = None) -> None:
        """Certify that the statements hold for a class, called `about` unless it is a family."""
        result = verified.claim(cls, *statements, time_limit=seconds_left(self.limit))
        holds = all(found.verdict == "holds" for found in result.claims)
        self.confirm(holds, f"On {about or cls}: {'; '.join(statements)}.")
        self.keep(name, result.certificate)

    def teach(self, name: str, cls: Any, concept: str) -> dict[str, int]:
        """A certified minimum teaching set."""
        result = verified.teach(cls, concept, time_limit=seconds_left(self.limit))
        if not result.size.exact:
            raise NotProved(f"stopped before {concept} was taught")
        self.keep(name, result.certificate)
        return result.examples
