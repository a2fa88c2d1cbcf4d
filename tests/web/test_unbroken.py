from markupsafe import Markup, escape

from mus.web.common.unbroken import unbroken


def test_a_score_is_kept_on_one_line_and_a_name_stays_text():
    told = "<b>Ane</b> won 2–2 (25–18)"
    wanted = (
        '&lt;b&gt;Ane&lt;/b&gt; won <span class="unbroken">2–2</span>'
        ' <span class="unbroken">(25–18)</span>'
    )
    assert unbroken(told) == unbroken(escape(told)) == Markup(wanted)
