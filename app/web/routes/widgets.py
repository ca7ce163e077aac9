"""Every widget's page and fragment."""

from fastapi import APIRouter

from app.views.registry import registry
from app.web.widget_routes import add_page, add_widget

router = APIRouter()

# Routes are tried in order, so the busiest come first. The application itself has the sliders' fragments.
for _widget in sorted(registry().values(), key=lambda widget: (widget.quick is None, not widget.cached)):
    (add_page if _widget.quick else add_widget)(router, _widget)
