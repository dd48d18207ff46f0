"""Print each dependency in setup.cfg at its lowest declared version, for pip to install."""

import configparser
import re
from pathlib import Path

setup = configparser.ConfigParser()
setup.read(Path(__file__).parents[1] / "setup.cfg")
extras = setup["options.extras_require"]
wanted = setup["options"]["install_requires"] + extras["gym"] + extras["serve"]
for line in filter(None, wanted.splitlines()):
    floor, count = re.subn(r">=([0-9.]+)(,<[0-9.]+)?", r"==\1", line, count=1)
    if not count:
        raise SystemExit(f"{line} has no lowest version.")
    print(floor)
