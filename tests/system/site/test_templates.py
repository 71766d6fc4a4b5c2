"""Faults in templates that Django passes over in silence."""

from pathlib import Path

from django.template.loader import get_template
from django.template.loader_tags import BlockNode, ExtendsNode

TEMPLATES = Path(__file__).parents[3] / "templates"


def parent_of(name):
    """Give the `extends` tag of a template, if it has one that names its parent."""
    tags = get_template(name).template.nodelist.get_nodes_by_type(ExtendsNode)
    return next((tag for tag in tags if isinstance(tag.parent_name.var, str)), None)


def blocks_of(name):
    own = get_template(name).template.nodelist.get_nodes_by_type(BlockNode)
    tag = parent_of(name)
    return {block.name for block in own} | (blocks_of(tag.parent_name.var) if tag else set())


def test_every_block_that_a_page_fills_is_in_its_parents():
    names = [path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.html")]
    children = {name: tag for name in names if (tag := parent_of(name))}
    lost = [
        (name, node.name)
        for name, tag in children.items()
        if not tag.parent_name.var.startswith("admin/")  # Ours there extend their own names.
        for node in tag.nodelist
        if isinstance(node, BlockNode) and node.name not in blocks_of(tag.parent_name.var)
    ]
    assert children
    assert lost == []
