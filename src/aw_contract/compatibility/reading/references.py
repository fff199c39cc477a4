"""Reads a schema and all that it refers to, offline, into a graph."""

from __future__ import annotations

import graphlib
import os
import posixpath
from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urldefrag, urljoin, urlsplit
from urllib.request import url2pathname

from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import lookup_recursive_ref, specification_with

from aw_contract.compatibility.deadline import seconds_left
from aw_contract.compatibility.errors import NotASchema, UnresolvedReference
from aw_contract.compatibility.graph import IN_PLACE, NOTHING, Node, map_children, subschemas
from aw_contract.compatibility.reading.documents import LATEST, Draft, checked, draft_of, parse
from aw_contract.compatibility.reading.keywords import CONSTRAINTS, split, unknown_in
from aw_contract.compatibility.reading.trees import Tree
from aw_contract.compatibility.report import Source, UnknownKeyword
from aw_contract.compatibility.solving.patterns import is_pattern
from aw_contract.errors import ContractError

if TYPE_CHECKING:
    from referencing._core import Resolver


@dataclass(frozen=True, eq=False)
class Schema:
    """The graph, and beside it the files as written, against which examples are confirmed."""

    root: Node
    uri: str
    documents: dict[str, Any]
    # The constraints that stand beside a `$ref` in a draft that ignores them, and where.
    ignored: tuple[str, ...] = ()
    unknown: tuple[UnknownKeyword, ...] = ()
    by_pointer: dict[str, Any] = field(default_factory=dict)


ABSENT = Schema(NOTHING, "urn:absent", {"urn:absent": False})


def read_schema(tree: Tree, path: Path, document: Any, fragment: str = "") -> Schema:
    """The schema at `fragment` in `document`, which is the parsed content of `path`."""
    reader = _Reader(tree, path, document)
    uri = f"{reader.base}#{fragment}"
    root = reader.read(uri)
    in_place = {node: list(node.children(IN_PLACE)) for node in subschemas(root)}
    try:
        graphlib.TopologicalSorter(in_place).prepare()
    except graphlib.CycleError as error:
        where = error.args[1][0].location
        raise NotASchema(reader.label, f"{where} refers to itself without end") from None
    ignored, unknown = tuple(reader.ignored), tuple(reader.unknown)
    return Schema(root, uri, reader.documents, ignored, unknown, reader.by_pointer)


class _Reader:
    """Follows references, to files too: by relative path, or by the `$id` of a neighbour."""

    def __init__(self, tree: Tree, path: Path, document: Any) -> None:
        self.label = tree.label(path)
        self.draft = draft_of(document, LATEST, self.label)
        self.documents: dict[str, Any] = {}
        self.places: dict[int, tuple[str, Source]] = {}
        self.unknown: dict[UnknownKeyword, None] = {}
        self.by_pointer: dict[str, Any] = {}
        self.drafts: dict[int, Draft] = {}
        self.ignored: list[str] = []
        self.is_dynamic = False
        self._nodes: dict[Hashable, Node] = {}
        self._unread: list[tuple[Node, Any, Resolver[Any], Draft]] = []
        self._tree = tree
        self._path, self._folder = path, path.parent
        self._resources: dict[str, Resource[Any]] = {}
        self.base = urldefrag(urljoin(path.as_uri(), _identifier(document))).url
        resource = self._add(self.base, path, document)
        registry: Registry[Any] = Registry(retrieve=self._retrieve)  # type: ignore[call-arg]
        self.registry = registry.with_resource(self.base, resource).crawl()

    def _retrieve(self, uri: str) -> Resource[Any]:
        if uri in self._resources:
            return self._resources[uri]
        if urlsplit(uri).hostname == "json-schema.org":
            from jsonschema_specifications import REGISTRY  # type: ignore[import-untyped]

            return self._add(uri, Path(urlsplit(uri).path), REGISTRY.contents(uri))
        if (path := self._find(uri)) == self._path:
            self.documents[uri] = self.documents[self.base]
            return self._resources[self.base]
        return self._add(uri, path, parse(self._tree.read(path), self._tree.label(path)))

    def _find(self, uri: str) -> Path:
        wanted, base = urlsplit(uri), urlsplit(self.base)
        if wanted[:2] == base[:2] and wanted.path.startswith("/"):
            relative = posixpath.relpath(wanted.path, posixpath.dirname(base.path) or "/")
        else:
            relative = wanted.path if wanted[:2] in (("", ""), ("file", "")) else ""
        path = Path(os.path.normpath(self._folder / url2pathname(relative)))
        if self._tree.is_file(path):
            return path
        # A `file:` reference may give the path that the document had on its author's machine.
        own_names = (self._path.name, posixpath.basename(self.base))
        if wanted.scheme == "file" and posixpath.basename(uri) in own_names:
            return self._path
        for path in self._tree.json_files(self._folder):
            try:
                neighbour = parse(self._tree.read(path), "") if self._tree.is_file(path) else None
            except ContractError:
                continue
            named = _identifier(neighbour)
            if named and uri in (urljoin(each, named) for each in (self.base, path.as_uri())):
                return path
        raise LookupError(uri)

    def _add(self, uri: str, path: Path, document: Any) -> Resource[Any]:
        label = self._tree.label(path)
        draft = draft_of(document, self.draft, label)
        document = checked(document, draft, label)
        if (named := _identifier(document)) and not urlsplit(named).scheme:
            # A relative `$id` would be resolved once more at each visit.
            document["$id" if "$id" in document else "id"] = uri
        self.documents[uri] = document
        self._index(document, path.name, Source(label, ""), draft)
        self._survey(document)
        self._resources[uri] = specification_with(draft.uri).create_resource(document)
        return self._resources[uri]

    def _index(self, value: Any, name: str, source: Source, draft: Draft) -> None:
        if isinstance(value, dict):
            draft = draft_of(value, draft, self.label) if "$id" in value else draft
            self.places[id(value)] = f"{name}#{source.pointer}", source
            self.drafts[id(value)] = draft
            self.is_dynamic |= "$dynamicAnchor" in value or "$recursiveAnchor" in value
            for key, member in value.items():
                self._index(member, name, source.inside(key), draft)
        elif isinstance(value, list):
            for index, member in enumerate(value):
                self._index(member, name, source.inside(index), draft)

    def _survey(self, schema: Any) -> None:
        """Notes each subschema and its unknown keywords, even if nothing refers to it yet."""
        if isinstance(schema, dict):
            (_, source), draft = self.places[id(schema)], self.drafts[id(schema)]
            self.by_pointer[source.pointer] = schema
            self.unknown |= dict.fromkeys(unknown_in(schema, draft, source))
            for each in specification_with(draft.uri).subresources_of(schema):
                self._survey(each)

    def read(self, uri: str) -> Node:
        root = self._follow("$ref", uri, self.registry.resolver())
        # The list keeps every schema alive, so that no id() is used twice.
        for node, schema, resolver, draft in self._unread:
            self._fill(node, schema, resolver, draft)
        return root

    def _node(self, schema: Any, resolver: Resolver[Any], draft: Draft) -> Node:
        if isinstance(schema, bool):
            return Node() if schema else Node(dict(NOTHING.keywords))
        key = (id(schema), self._scope(resolver))
        if key not in self._nodes:
            location, source = self.places.get(id(schema), ("", None))
            node = self._nodes[key] = Node(location=location, source=source, written=schema)
            self._unread.append((node, schema, resolver, self.drafts.get(id(schema), draft)))
        return self._nodes[key]

    def _scope(self, resolver: Resolver[Any]) -> tuple[str, ...]:
        """What a dynamic reference depends on: the resources entered, outermost first."""
        scope = [uri for uri, _ in resolver.dynamic_scope()] if self.is_dynamic else []
        return tuple(dict.fromkeys(reversed(scope)))

    def _fill(self, node: Node, schema: Any, resolver: Resolver[Any], draft: Draft) -> None:
        def child(subschema: Any) -> Node:
            if isinstance(subschema, bool):
                return self._node(subschema, resolver, draft)
            resource = specification_with(draft.uri).create_resource(subschema)
            return self._node(subschema, resolver.in_subresource(resource), draft)

        seconds_left()
        keywords, node.annotations = split(schema, draft)
        beside = [key for key in node.annotations if key in CONSTRAINTS]
        if beside and draft.year < 2019 and "$ref" in schema:
            self.ignored.append(f"{', '.join(beside)} at {node.location}")
        for keyword, value in keywords.items():
            if not keyword.startswith("$"):
                node.keywords[keyword] = map_children(keyword, value, child)
        for keyword, value in keywords.items():
            if keyword.startswith("$"):
                node.keywords.setdefault("allOf", []).append(self._follow(keyword, value, resolver))
        for pattern in (keywords.get("pattern", ""), *keywords.get("patternProperties", ())):
            if not is_pattern(pattern):
                problem = f"{pattern!r} at {node.location} is not a regular expression"
                raise NotASchema(self.label, problem)

    def _follow(self, keyword: str, reference: Any, resolver: Resolver[Any]) -> Node:
        try:
            recursive = keyword == "$recursiveRef"
            found = lookup_recursive_ref(resolver) if recursive else resolver.lookup(reference)
        except (Unresolvable, ValueError, TypeError, AttributeError) as error:
            # The last three are how `referencing` meets a pointer that leads through a scalar.
            cause = error.__cause__ and error.__cause__.__cause__
            if isinstance(cause, ContractError):
                raise cause from None
            is_file = isinstance(cause, LookupError)
            reason = "is not a file here, and nothing is fetched" if is_file else "leads nowhere"
            shown = str(reference).removeprefix(self.base)
            raise UnresolvedReference(self.label, f"the reference {shown!r} {reason}") from None
        draft = self.drafts.get(id(found.contents), self.draft)
        if (id(found.contents), self._scope(found.resolver)) not in self._nodes:
            # A reference can lead to a place that the check of the whole file passed over.
            checked(found.contents, draft, f"{self.label}, {reference}")
            self._survey(found.contents)
        return self._node(found.contents, found.resolver, draft)


def _identifier(document: Any) -> str:
    named = document.get("$id", document.get("id")) if isinstance(document, dict) else None
    return named.partition("#")[0] if isinstance(named, str) else ""
