import re

import jinja2

from app.web import sentence_spacing
from app.web.template_environment import TemplateEnvironment


def test_a_template_compiled_by_an_earlier_release_is_compiled_again(monkeypatch, tmp_path):
    def render(gap):
        monkeypatch.setattr(sentence_spacing, "GAP", re.compile(gap))
        environment = TemplateEnvironment()
        environment.loader = jinja2.DictLoader({"page": '{{ _("One.") }} {{ _("Two.") }}'})
        environment.bytecode_cache.directory = str(tmp_path)
        return environment.get_template("page").render(_=str, punctuation=lambda: {"space": "+"})

    assert render("(never)( )") == "One. Two."
    assert len(list(tmp_path.iterdir())) == 1
    assert render(r"(\}\})( )") == "One.+Two."
