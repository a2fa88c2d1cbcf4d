import pytest

from mus.web.common.short_names import short_names, told_apart


@pytest.mark.parametrize(
    "wanted",
    [
        {"Jon Etxeberria": "J. Etxeberria", "Jon Etxebarria": "J. Etxebarria", "Jon": "Jon"},
        {"Maite Goikoetxea Lasa": "Maite", "Ane Lasa Goikoetxea": "Ane Lasa"},
        {"María de la Cruz Gil": "M. de la Cruz", "MARÍA Etxeberria": "M. Etxeberria"},
        {"Jon Etxeberria": "J. Etxeberria", "Jon Etxeberria Agirre": "J. E. Agirre"},
        {
            "Bar Sociedad y Sidrería 1": "Bar Sociedad 1",
            "Peña Los de Siempre 1": "Peña Los de Siempre 1",
            "Bar Sociedad y Sidrería 2": "Bar Sociedad 2",
            "Peña Los de Siempre 2": "Peña Los de Siempre 2",
        },
        {"Bar Gure Etxea Berria 1": "B. Gure Etxea 1", "Bar Txoko 1": "Bar Txoko 1"},
        {"Goikoetxeaundia": "Goikoetxeaundia", "Goikoetxeaundie": "Goikoetxeaundie"},
        {
            "Jon Etxeberria": "Jon Etxeberria",
            "Jon Goikoetxea": "J. Goikoetxea",
            "Josu Etxeberria": "Josu Etxeberria",
            "Josu Lasa": "Josu Lasa",
        },
    ],
)
def test_names_stay_different_when_shortened(wanted):
    assert short_names(list(wanted)) == list(wanted.values())


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        ("Ane Ada Bo Cleo", ["", "", "", ""]),
        ("Jon JON Bo Cleo", [" (Bo)", " (Cleo)", "", ""]),
        ("Jon Ada Jon Cleo", [" (2)", "", " (1)", ""]),
        ("Jon Jon Bo Bo", [" (2)", " (1)", " (2)", " (1)"]),
    ],
)
def test_namesakes_go_by_their_partners_or_else_by_number(names, marks):
    assert told_apart(names.split(), "dcba") == marks
