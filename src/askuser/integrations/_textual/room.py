"""How many rows a widget may take and still be seen whole."""

from textual.widget import Widget


def rows_for(widget: Widget) -> int:
    """The rows that are left for the widget's content, going by the last layout."""
    branch = widget
    # An ancestor that grows with its contents sets no limit.
    while isinstance(view := branch.parent, Widget) and view.styles.is_auto_height:
        branch = view
    view = view if isinstance(view, Widget) else widget.screen
    whole = view.scrollable_content_region.height or widget.app.size.height
    rows = whole - widget.styles.gutter.height - widget.styles.margin.height
    flexible = [each for each in view.children if _yields_rows_to(each, branch)]
    if flexible and widget.size:
        # The widget is stacked with siblings that shrink to fit, such as the conversation. It can take all
        # but one row from each of those, and none from a sibling of fixed height, such as a footer.
        overflow = max(0, view.virtual_size.height - view.container_size.height)
        rows = min(rows, widget.size.height + sum(each.size.height - 1 for each in flexible) - overflow)
    return max(1, rows)


def _yields_rows_to(sibling: Widget, branch: Widget) -> bool:
    height, own, other = sibling.styles.height, sibling.virtual_region, branch.virtual_region
    is_stacked = own.bottom <= other.y or other.bottom <= own.y
    return sibling is not branch and sibling.display and bool(height and height.is_fraction) and is_stacked
