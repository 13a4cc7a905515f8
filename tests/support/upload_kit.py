"""Points pnp at the mock of The Game Crafter, with a clock that never waits and a keyring in memory."""

from contextlib import closing, contextmanager
from dataclasses import replace
from unittest.mock import patch

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.errors import PasswordDeleteError

import pnp
from pnp.exporters.drawing import Drawing
from pnp.uploader import credentials, run
from pnp.uploader.service import load_service
from support.mock_crafter import KEY, PASSWORD, USER, MockCrafter

TO = "thegamecrafter"
SIGN_IN = {"api_key_id": KEY, "username": USER, "password": PASSWORD}
_DRAWN = {}


class MemoryKeyring(KeyringBackend):
    priority = 1

    def __init__(self):
        self.entries = {}

    def get_password(self, service, username):
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        self.entries[service, username] = password

    def delete_password(self, service, username):
        if not self.entries.pop((service, username), None):
            raise PasswordDeleteError


@contextmanager
def mock_site():
    """Fails afterwards if pnp broke one of the mock's rules."""
    with closing(MockCrafter()) as site, pytest.MonkeyPatch.context() as changes:
        site.keyring = MemoryKeyring()
        service = replace(
            load_service(TO), api=site.api, now=lambda: site.time, sleep=lambda s: site.sleep(s)
        )
        changes.setattr(run, "load_service", lambda name: load_service(name) and service)
        changes.setattr(keyring, "get_keyring", lambda: site.keyring)
        changes.setenv("no_proxy", "127.0.0.1")
        for name in credentials.variables(TO):
            changes.delenv(name, raising=False)
        yield site
        assert not site.violations, site.violations


@contextmanager
def drawing_once():
    make = Drawing.make

    def remembered(drawing):
        return _DRAWN.get(drawing.key) or _DRAWN.setdefault(drawing.key, make(drawing))

    with patch.object(Drawing, "make", remembered):
        yield


def upload(game, **options):
    return pnp.upload(game, TO, **SIGN_IN | options)


def failure(game, **options):
    """The diagnostics of an upload that fails, by code."""
    with pytest.raises(pnp.PnpError) as caught:
        upload(game, **options)
    return {found.code: found for found in caught.value.diagnostics}


def warnings_of(result):
    return {found.code: found for found in result.diagnostics if found.severity == "warning"}


def once(act, when):
    """For the mock's `before` or `after`: does `act`, or raises it, at the first call that `when` picks."""

    def hook(method, path):
        if not hook.done and when(method, path):
            hook.done = True
            if isinstance(act, BaseException):
                raise act
            act()

    hook.done = False
    return hook
