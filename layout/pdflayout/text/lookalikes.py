"""Characters that look alike. A font that gives one for another is not lying."""

import unicodedata

_LOOKALIKES = (
    "oO0°∘○˚ lI1|ıι!∥ -–—−_¯ '’‘′´`, \"”“″˝„ .·•∙⋅˙●∗* xX×χ vVνυ∨ uυ∪ "
    "nη∩Π∏ pρ aα wω kκ yγ ßβ Σ∑ Δ△ ∇▽ Λ∧ εϵ∈ "
    "φϕΦ∅Øø θϑΘ ~∼˜ ^ˆ∧ <‹⟨ >›⟩ ≤⩽≦ ≥⩾≧ ≪« ≫» tτ ÐĐ √✓ ◆◇ lℓ /⁄∕ ςç"
)
_GROUPS = [set(group) for group in _LOOKALIKES.split()]


def are_alike(one: str, other: str) -> bool:
    """Whether two characters are of one group, or differ only in case or accents."""
    other = unicodedata.normalize("NFKC", other) if other.isalpha() and len(other) == 1 else other
    plain = {unicodedata.normalize("NFKD", char)[0].lower() for char in (one, other)}
    return len(plain) == 1 or any(one in group and other in group for group in _GROUPS)
