"""Calls to the API: signing in, keeping to the rate, trying again, paging and warnings."""

import logging
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from typing import Any

import httpx

from pnp.core import https
from pnp.core.diagnostics import PnpError, Report, error, warning
from pnp.uploader.credentials import Credentials
from pnp.uploader.service import Service

Json = dict[str, Any]
RESUME = "upload again: it goes on from where it stopped"
NAME_TAKEN = 443
_NOT_FOUND = (404, 440)
_TOO_FAST = (429, 452)
_SIGNED_OUT = (401, 450)  # a change made in an expired session may be refused as "not permitted"
_MOST_REPEATS = 4
_LOGGERS = ("httpx", "httpcore.http11", "httpcore.http2", "httpcore.proxy")
_SIGN_IN_HINTS = {
    428: "pnp cannot sign in with a second factor; use pnp export, and upload the folder by hand",
    453: "in your account's preferences on their site, say that you are a developer",
}
_CHECK_SIGN_IN = "check the user name and password, and that the API key is that user's own"


class Refused(PnpError):
    """The site understood the call, and said no."""

    code = 0


class NotFound(Refused):
    """What the call is about is not on the site."""


class LostReply(Exception):
    """Whether the call did its work is not known."""


class Connection:
    def __init__(
        self, service: Service, http: httpx.Client, credentials: Credentials, report: Report
    ) -> None:
        self.service, self.report = service, report
        self.on_wait: Callable[[str], None] = lambda reason: None  # it may raise, to stop the upload
        self.user_id = ""
        self._http, self._credentials = http, credentials
        self._sessions: list[str] = []
        self._last_call = service.now()  # another upload may just have ended

    def sign_in(self) -> None:
        session = self.call("POST", "/session", "your sign-in", asdict(self._credentials))
        self._sessions.append(self.id_in(session))
        self.user_id = self.id_in(session, "user_id")

    def sign_out(self) -> None:
        if self._sessions:
            with suppress(httpx.HTTPError):
                self._pace()
                self._http.delete(f"{self.service.api}/session/{self._sessions[-1]}", timeout=5)

    def call(
        self, method: str, path: str, about: str, fields: Mapping[str, Any] = {}, image: bytes | None = None
    ) -> Json:
        """Raises LostReply in place of repeating a POST that may have created something."""
        signing_in, waits, repeats = path == "/session", iter(self.service.retry_waits), 0
        while True:
            sent = fields if signing_in else {**fields, "session_id": self._sessions[-1]}
            try:
                code, body = self._exchange(method, path, sent, image)
            except httpx.HTTPError as problem:
                if fault := https.certificate_fault(problem):
                    message = f"the certificate of {self.service.title} was refused: {fault}"
                    raise PnpError(error("no-connection", message, hint=https.CERTIFICATE_HINT)) from None
                code, body = 500, {}
                arrived = not isinstance(problem, httpx.ConnectError | httpx.ConnectTimeout)
            else:
                arrived = True
            if code == 200:
                self._report_warnings(body, about)
                return body
            if code >= 500:
                if arrived and method == "POST" and not signing_in:
                    raise LostReply
                self.wait_to_retry(waits, about, body.get("message"))
                continue
            repeats += 1
            if code in _TOO_FAST and repeats <= _MOST_REPEATS:
                self.wait(self.service.rate_wait, f"Waiting, as {self.service.title} asks")
            elif code in _SIGNED_OUT and repeats <= _MOST_REPEATS and not signing_in:
                self.sign_in()
            else:
                raise self._refusal(code, body, about, signing_in)

    def list(self, path: str, about: str) -> dict[str, Json]:
        """Every page of a list, by id."""
        found: dict[str, Json] = {}
        number, pages = 0, 1
        while number < pages:
            number += 1
            asked = {"_page_number": number, "_items_per_page": self.service.page_size}
            page = self.call("GET", path, about, asked)
            try:
                found |= {self.id_in(item): item for item in page["items"]}
                pages = int(page["paging"]["total_pages"])
            except (LookupError, TypeError, ValueError, AttributeError):
                raise self._not_understood(f"the list of {about}") from None
        return found

    def id_in(self, reply: Json, field: str = "id") -> str:
        if not re.fullmatch(r"[\w-]+", found := str(reply.get(field) or "")):
            raise self._not_understood(f"a reply, which has no {field}")
        return found

    def wait(self, seconds: float, reason: str) -> None:
        end = self.service.now() + seconds
        while (left := end - self.service.now()) > 1e-6:
            self.on_wait(reason)
            self.service.sleep(min(left, 0.5))

    def wait_to_retry(self, waits: Iterator[float], about: str, said: object = None) -> None:
        """Gives up when `waits` has run out."""
        if (seconds := next(waits, None)) is None:
            message = f"{self.service.title} did not answer about {about}"
            message += f": {self._without_secrets(said)}" if said else ""
            raise PnpError(error("no-connection", message, hint=f"check your connection, and {RESUME}"))
        self.wait(seconds, f"Waiting to try {self.service.title} again")

    def _pace(self) -> None:
        if (left := self._last_call + 1 / self.service.calls_per_second - self.service.now()) > 0:
            self.service.sleep(left)
        self._last_call = self.service.now()

    def _exchange(
        self, method: str, path: str, fields: Mapping[str, Any], image: bytes | None
    ) -> tuple[int, Json]:
        """200 and the result, or else a code and the error."""
        self.on_wait("")
        self._pace()
        content: Json = {"params": fields} if method in ("GET", "DELETE") else {"data": fields}
        if image is not None:
            content["files"] = {"file": ("image.png", image, "image/png")}
        reply = self._http.request(method, self.service.api + path, follow_redirects=False, **content)
        with suppress(ValueError, LookupError, TypeError):
            body = reply.json()
            if "error" in body:
                return int(body["error"]["code"]), body["error"]
            if reply.is_success and isinstance(body["result"], dict):
                return 200, body["result"]
        return (500 if reply.is_success else reply.status_code), {}

    def _report_warnings(self, reply: object, about: str) -> None:
        """A reply about many cards may have warnings on each."""
        if isinstance(reply, dict):
            for found in reply.get("_warnings") or ():
                said = self._without_secrets(found.get("message") if isinstance(found, dict) else found)
                message = f"{self.service.title} warns about {about}: {said}"
                self.report.add(warning("site-warning", message, hint="look at it on their site"))
            reply = list(reply.values())
        for part in reply if isinstance(reply, list) else ():
            self._report_warnings(part, about)

    def _refusal(self, code: int, body: Json, about: str, signing_in: bool) -> Refused:
        # An error's `data` is never shown: it can be the session's id.
        said = self._without_secrets(body.get("message") or "no reason was given")
        message = f"{self.service.title} refused {about}: {said} (code {code})"
        if signing_in and code not in _TOO_FAST:
            return Refused(error("sign-in", message, hint=_SIGN_IN_HINTS.get(code, _CHECK_SIGN_IN)))
        kind = NotFound if code in _NOT_FOUND else Refused
        problem = kind(error("site-refused", message, hint=f"once that is put right, {RESUME}"))
        problem.code = code
        return problem

    def _not_understood(self, what: str) -> PnpError:
        message = f"{self.service.title} sent something that pnp does not understand: {what}"
        hint = "their site may have changed; use pnp export, and upload the folder by hand"
        return PnpError(error("site-refused", message, hint=hint))

    def _without_secrets(self, said: object) -> str:
        text, mine = str(said), self._credentials
        for secret in sorted([mine.password, mine.api_key_id, *self._sessions], key=len, reverse=True):
            text = text.replace(secret, "...")
        text = re.sub(rf"(?i)(?<!\w){re.escape(mine.username)}(?!\w)", "...", text)
        return "".join(filter(str.isprintable, " ".join(text.split())))[:300]


@contextmanager
def connect(service: Service, credentials: Credentials, report: Report) -> Iterator[Connection]:
    """The caller signs in. httpx would log the session's id with each address, so it logs nothing here."""
    thread = threading.get_ident()

    def from_elsewhere(record: logging.LogRecord) -> bool:
        return threading.get_ident() != thread

    with ExitStack() as stack:
        for logger in map(logging.getLogger, _LOGGERS):
            logger.addFilter(from_elsewhere)
            stack.callback(logger.removeFilter, from_elsewhere)
        site = Connection(service, stack.enter_context(https.client(service.timeout)), credentials, report)
        stack.callback(site.sign_out)
        yield site
