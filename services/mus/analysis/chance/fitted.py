"""Written by `python -m tests.analysis.chance.study fit`."""

from mus.analysis.chance.curve import Curve

CURVES = {
    "basic": Curve(slope=1.5309, power=0.3948, mano=0.0073),
    "standard": Curve(slope=0.8876, power=0.4174, mano=0.008),
    "basque": Curve(slope=1.0316, power=0.4231, mano=0.0034),
}
