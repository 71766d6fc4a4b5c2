"""Faults in templates that Django passes over in silence."""

import re
from pathlib import Path

from django.template.loader import get_template
from django.template.loader_tags import BlockNode, ExtendsNode

TEMPLATES = Path(__file__).parents[3] / "templates"


def nodes_of(name, kind):
    return get_template(name).template.nodelist.get_nodes_by_type(kind)


def inherited_blocks(name):
    """Name the blocks of every template that this one may extend, however far up."""
    tags = " ".join(tag.token.contents for tag in nodes_of(name, ExtendsNode))
    return {
        block
        for parent in re.findall(r"[\w/]+\.html", tags)
        for block in inherited_blocks(parent) | {n.name for n in nodes_of(parent, BlockNode)}
    }


def test_every_block_that_a_page_fills_is_in_its_parents():
    names = [path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.html")]
    filled = [
        (name, node.name)
        for name in names
        for tag in nodes_of(name, ExtendsNode)
        if '"admin/' not in tag.token.contents  # Ours there extend Django's of the same name.
        for node in tag.nodelist
        if isinstance(node, BlockNode)
    ]
    assert filled
    assert [(name, block) for name, block in filled if block not in inherited_blocks(name)] == []
