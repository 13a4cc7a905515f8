"""What an upload has to do to each component, worked out from the record alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pnp.core.diagnostics import first_few, plural
from pnp.uploader.record import GAME, Fields, Upload
from pnp.uploader.wanted import Wanted


@dataclass(frozen=True)
class Step:
    """`added`, `changed` and `removed` name the pieces or pages of a component that is updated."""

    component: str
    product: str
    contents: str  # such as "54 pieces" or "8 pages"
    action: str  # create, update, keep or remove
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    @property
    def details(self) -> str:
        lists = {"add": self.added, "change": self.changed, "remove": self.removed}
        return "; ".join(f"{verb} {first_few(names, 4)}" for verb, names in lists.items() if names)


def changed_fields(fields: Fields, last: Fields) -> Fields:
    return {name: value for name, value in fields.items() if last.get(name) != value}


def plan(components: Sequence[Wanted], upload: Upload, file_ids: Mapping[str, str]) -> Iterator[Step]:
    def is_changed(each: Wanted) -> bool:
        return bool(changed_fields(each.with_files(file_ids), upload.created[each.key].fields))

    for component in components:
        about = component.name, component.product, _contents(component)
        if component.key not in upload.created:
            yield Step(*about, "create")
            continue
        added = tuple(each.name for each in component.members if each.key not in upload.created)
        changed = tuple(e.name for e in component.members if e.key in upload.created and is_changed(e))
        gone = unwanted(upload, component.key, component.members)
        removed = tuple(str(upload.created[key].fields["name"]) for key in gone)
        action = "update" if added or changed or removed or is_changed(component) else "keep"
        yield Step(*about, action, added, changed, removed)
    for key in unwanted(upload, GAME, components):
        fields = upload.created[key].fields
        yield Step(str(fields["name"]), str(fields.get("identity", "")), "", "remove")


def unwanted(upload: Upload, parent: str, wanted: Sequence[Wanted]) -> list[str]:
    keys = {each.key for each in wanted}
    return [key for key in upload.children(parent) if key not in keys]


def _contents(component: Wanted) -> str:
    if component.members and component.members[0].type.numbered_by:
        return plural(len(component.members), "page")
    return plural(sum(int(each.fields["quantity"]) for each in component.members or [component]), "piece")
