"""Makes the site's components and their members the same as the game's, and reads them back."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pnp.core.diagnostics import error, excerpt, plural, warning
from pnp.uploader.connection import Json, NotFound
from pnp.uploader.objects import Objects, differences
from pnp.uploader.plan import changed_fields, unwanted
from pnp.uploader.record import GAME, Fields
from pnp.uploader.service import ObjectType
from pnp.uploader.wanted import Wanted


def with_own_backs(objects: Objects, components: Sequence[Wanted]) -> list[Wanted]:
    """Asks the site how a member says that its back is its own, where that is not documented."""
    answers: dict[str, str | None] = {}

    def answered(component: Wanted) -> Wanted:
        if not component.members or not (kind := component.members[0].type).asks_back_from:
            return component
        if "back" in component.images:  # whichever back the site takes, it is the same one
            return component
        if kind.name not in answers:
            answers[kind.name] = _own_back_option(objects, kind)
        if (own := answers[kind.name]) is None:
            message = f"{component.name} has several backs, and the site may use only one of them"
            objects.site.report.add(warning("site-warning", message, hint="look at each back on their site"))
            return component
        members = (replace(each, fields=each.fields | {"back_from": own}) for each in component.members)
        return replace(component, members=tuple(members))

    return [answered(component) for component in components]


def _own_back_option(objects: Objects, kind: ObjectType) -> str | None:
    try:
        reply = objects.site.call("GET", f"/{kind.name}/_options", "a question about backs")
    except NotFound:
        return None
    options = reply.get("back_from")
    words = [each for each in options if isinstance(each, str)] if isinstance(options, list) else []
    own = [word for word in words if not re.search(r"(?i)(set|deck)$", word)]
    return own[0] if len(own) == 1 and len(words) == 2 else None


def read_components(objects: Objects, components: Sequence[Wanted]) -> dict[str, list[Json]]:
    """Brings the record up to date with the site. Gives what pnp did not create, by its parent's key."""
    upload, types = objects.upload, objects.site.service.types
    if GAME not in upload.created:
        return {}
    kinds = {each.type.name for each in components} | {
        upload.created[key].type for key in upload.children(GAME)
    }
    others = {
        GAME: [each for kind in sorted(kinds) for each in objects.read(types[kind], objects.parent(GAME))]
    }
    for key in upload.children(GAME):
        if member := types[upload.created[key].type].member:
            others[key] = objects.read(types[member], objects.parent(key))
    for key, own in upload.created.items():  # so that what was changed on the site is put back
        if own.parent == GAME or own.parent in others:
            shown = objects.of(key)
            own.fields = own.fields | {name: shown[name] or "" for name in differences(own.fields, shown)}
    return others


def send_component(
    objects: Objects, component: Wanted, file_ids: Mapping[str, str], advance: Callable[[int], None]
) -> None:
    upload = objects.upload
    _send(objects, GAME, [component], file_ids, advance)
    for key in unwanted(upload, component.key, component.members):
        objects.delete(key)
    _send(objects, component.key, component.members, file_ids, advance)


def _send(
    objects: Objects,
    parent: str,
    wanted: Sequence[Wanted],
    file_ids: Mapping[str, str],
    advance: Callable[[int], None],
) -> None:
    new: list[tuple[str, Fields]] = []
    for each in wanted:
        fields = each.with_files(file_ids)
        if not (own := objects.upload.created.get(each.key)):
            new.append((each.key, fields))
            continue
        if changed := changed_fields(fields, own.fields):
            objects.update(each.key, changed)
        advance(1)
    size = objects.site.service.bulk_size if new and wanted[0].type.bulk else 1
    for start in range(0, len(new), size):
        batch = dict(new[start : start + size])
        objects.create(wanted[0].type, objects.parent(parent), batch)
        advance(len(batch))


def remove_unwanted(objects: Objects, components: Sequence[Wanted], others: Mapping[str, list[Json]]) -> None:
    """A component stays if it holds anything that pnp did not create."""
    for key in unwanted(objects.upload, GAME, components):
        for each in objects.upload.children(key) if others.get(key) else [key]:
            objects.delete(each)


def report_others(objects: Objects, others: Mapping[str, list[Json]]) -> None:
    for key, found in others.items():
        if found and key in objects.upload.created:
            names = ", ".join(excerpt(str(each.get("name"))) for each in found[:4])
            message = f"on the site, {objects.upload.created[key].fields['name']} also holds "
            message += f"{plural(len(found), 'thing')} that pnp did not create: {names}"
            hint = "pnp leaves them alone; if they should not be printed, delete them there"
            objects.site.report.add(warning("not-from-pnp", message, hint=hint))


def report_differences(objects: Objects, components: Sequence[Wanted], file_ids: Mapping[str, str]) -> None:
    """The site can turn an image down with no more than a warning."""
    for component in components:
        for each in (component, *component.members):
            if each.key not in objects.upload.created:
                what = "is missing"
            elif wrong := differences(each.with_files(file_ids), objects.of(each.key)):
                what = "has the wrong " + " and ".join(
                    name.removesuffix("_id").replace("_", " ") for name in wrong
                )
            else:
                continue
            where = "" if each is component else f" in {component.name}"
            message = f'on the site, "{each.name}"{where} {what}'
            hint = "do not order the game yet; upload again, or put it right on their site"
            objects.site.report.add(error("upload-differs", message, hint=hint))
