"""Written by `python -m tests.analysis.chance.study fit`."""

from mus.analysis.chance.curve import Curve

CURVES = {
    "basic": Curve(slope=0.4162, power=0.7279, offset=0.1178, mano=0.0093, doubt=0.0153),
    "standard": Curve(slope=0.618, power=0.5, offset=0.0526, mano=0.0068, doubt=0.0005),
    "basque": Curve(slope=0.7637, power=0.5, offset=0.0785, mano=0.0022, doubt=0.0175),
}
