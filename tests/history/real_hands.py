"""The PHH dataset's hands (uoftcprg/phh-dataset), read in place from beside the checkout."""

from pathlib import Path

import pytest

DATA = Path(__file__).parents[3] / "shared" / "data" / "phh"
needs_real_hands = pytest.mark.skipif(
    not DATA.is_dir(), reason=f"the recorded hands are not in {DATA}"
)
