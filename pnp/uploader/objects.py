"""Creates, changes and deletes objects on the site: each is created once, and only pnp's own are touched."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from pnp.core.diagnostics import warning
from pnp.uploader.connection import Connection, Json, LostReply, NotFound, Refused
from pnp.uploader.record import Created, Fields, Record, Unconfirmed
from pnp.uploader.service import ObjectType

_TEXT = ("name", "description", "short_description", "identity")  # the site may tidy these


class Parent(NamedTuple):
    key: str  # empty for what pnp did not create: the designer, and the top folder
    type: str
    id: str


def differences(fields: Fields, shown: Json) -> Fields:
    """Those of `fields` for which the site shows another value. It may not show them all."""
    return {
        name: value
        for name, value in fields.items()
        if name not in _TEXT and name in shown and str(shown[name]) != str(value)
    }


def _images(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if name.endswith("_id") and name != "user_id"}


def _has_images(shown: Json, sent: Fields) -> bool:
    return bool(images := _images(sent)) and all(shown.get(name) == id for name, id in images.items())


def _has_name(shown: Json, sent: Fields) -> bool:
    """With nothing against it: the site may have turned an image down, but would not put in another."""
    if "description" in sent and "description" in shown:
        return str(sent["description"]) in str(shown["description"])
    agree = all(shown.get(name) in (None, "", id) for name, id in _images(sent).items())
    return agree and shown.get("name") == sent["name"]


class Objects:
    def __init__(self, site: Connection, record: Record) -> None:
        self.site, self.record, self.upload = site, record, record.upload
        self.shown: dict[str, Json] = {}  # what the site last said of each, by id
        self._listed: dict[str, list[str]] = {}  # ids, by the list's path

    def parent(self, key: str) -> Parent:
        return Parent(key, self.upload.created[key].type, self.upload.created[key].id)

    def of(self, key: str) -> Json:
        return self.shown.get(self.upload.created[key].id, {})

    def read(self, kind: ObjectType, parent: Parent) -> list[Json]:
        """Lists what `parent` holds, forgets what was deleted on the site, and gives what is not pnp's."""
        path = _listing(kind, parent)
        listed = set(self._list(path))
        for key in self.upload.children(parent.key):
            own = self.upload.created[key]
            if own.type == kind.name and own.id not in listed and not self._still_exists(own, kind, parent):
                self.upload.drop(key)
        return [self.shown[id] for id in self._others(path)]

    def fetch(self, key: str) -> Json:
        own = self.upload.created[key]
        self.shown[own.id] = self.site.call("GET", f"/{own.type}/{own.id}", _about(own.fields))
        return self.shown[own.id]

    def create(
        self, kind: ObjectType, parent: Parent, todo: Mapping[str, Fields], image: bytes | None = None
    ) -> None:
        """`todo` holds one object, or as many as the type's bulk call takes. `read` must have come first."""
        path, waits = _listing(kind, parent), iter(self.site.service.retry_waits)
        while todo := {key: fields for key, fields in todo.items() if key not in self.upload.created}:
            call = Unconfirmed(kind.name, parent.key, path, self._others(path), todo)
            self.upload.unconfirmed.append(call)
            self.record.save()
            about = _about(*todo.values())
            try:
                if kind.bulk:
                    self._post_many(call, kind, parent, about)
                else:
                    self._post_one(call, kind, parent, about, image)
            except LostReply:
                self.site.wait_to_retry(waits, about)
                self.site.sign_in()  # to an expired session, a list may show less and give no error
                self._confirm(call)
            else:
                if call.sent:  # a bulk call that left some out
                    self.site.wait_to_retry(waits, about, "they are not in the list")
                    self._confirm(call)

    def update(self, key: str, fields: Fields) -> None:
        own = self.upload.created[key]
        unproofed = {f"has_proofed_{name.removesuffix('_id')}": 0 for name in _images(fields)}
        path = f"/{own.type}/{own.id}"
        self.shown[own.id] = self.site.call("PUT", path, _about(own.fields | fields), fields | unproofed)
        own.fields = own.fields | fields
        self.record.save()

    def delete(self, key: str) -> None:
        own = self.upload.created[key]
        self._delete(own.type, own.id, own.fields)
        self.upload.drop(key)
        self.record.save()

    def confirm_all(self) -> None:
        """Finds out what the calls whose replies were lost have created."""
        for call in list(self.upload.unconfirmed):
            self._confirm(call)

    def _post_one(
        self, call: Unconfirmed, kind: ObjectType, parent: Parent, about: str, image: bytes | None
    ) -> None:
        [(key, fields)] = call.sent.items()
        try:
            shown = self.site.call(
                "POST", f"/{kind.name}", about, fields | {kind.parent_field: parent.id}, image
            )
        except Refused:
            self._close(call)
            raise
        self.shown[id := self.site.id_in(shown)] = shown
        self.upload.created[key] = Created(kind.name, id, parent.key, fields)
        call.sent = {}
        self._close(call)

    def _post_many(self, call: Unconfirmed, kind: ObjectType, parent: Parent, about: str) -> None:
        """The shape of the reply is not documented, so the ids are read from the list."""
        each = [fields | {kind.parent_field: parent.id} for fields in call.sent.values()]
        self.site.call(
            "POST", f"/{parent.type}/{parent.id}/{kind.bulk}", about, {kind.listed_as: json.dumps(each)}
        )
        self._confirm(call)

    def _confirm(self, call: Unconfirmed) -> None:
        """What has not appeared stays in `call`, since a slow site may still create it."""
        try:
            self._list(call.listing)
        except NotFound:
            return self._close(call)
        new = {id: self.shown[id] for id in self._others(call.listing) if id not in call.others}
        call.sent = dict(call.sent)
        for is_it in (_has_name, _has_images):
            for key, fields in list(call.sent.items()):
                if id := next((id for id, shown in new.items() if is_it(shown, fields)), None):
                    self._claim(call, key, id)
                    del new[id]
        if call.sent:
            return self.record.save()
        return self._close(call)

    def _claim(self, call: Unconfirmed, key: str, id: str) -> None:
        fields = call.sent[key]
        if key not in self.upload.created:
            self.upload.created[key] = Created(call.type, id, call.parent, fields)
        elif _has_images(self.shown[id], fields) and _has_name(self.shown[id], fields):
            self._delete(call.type, id, fields)  # it arrived late, after it had been sent again
        elif call.type != "file":
            message = f"a reply was lost, and the site may now have {_about(fields)} twice"
            self.site.report.add(warning("site-warning", message, hint="delete the empty one there"))
        del call.sent[key]

    def _close(self, call: Unconfirmed) -> None:
        self.upload.unconfirmed = [each for each in self.upload.unconfirmed if each is not call]
        self.record.save()

    def _delete(self, kind: str, id: str, fields: Fields) -> None:
        with suppress(NotFound):
            self.site.call("DELETE", f"/{kind}/{id}", f"to delete {_about(fields)}")
        for listed in self._listed.values():
            listed[:] = [each for each in listed if each != id]

    def _list(self, path: str) -> list[str]:
        found = self.site.list(path, f"your {path.rpartition('/')[2]}")
        self.shown |= found
        self._listed[path] = list(found)
        return self._listed[path]

    def _others(self, path: str) -> list[str]:
        own = {each.id for each in self.upload.created.values()}
        return [id for id in self._listed.get(path, ()) if id not in own]

    def _still_exists(self, own: Created, kind: ObjectType, parent: Parent) -> bool:
        """A list can leave out what is archived or moved. A moved piece is no longer this game's."""
        try:
            shown = self.site.call("GET", f"/{own.type}/{own.id}", _about(own.fields))
        except NotFound:
            return False
        self.shown[own.id] = shown
        return not parent.key or kind.name == "file" or shown.get(kind.parent_field, parent.id) == parent.id


def _listing(kind: ObjectType, parent: Parent) -> str:
    return f"/{parent.type}/{parent.id}/{kind.listed_as}"


def _about(first: Fields, *others: Fields) -> str:
    return f'"{first["name"]}"' + (f" and {len(others)} more" if others else "")
