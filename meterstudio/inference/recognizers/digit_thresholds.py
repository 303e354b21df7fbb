"""The tuned numbers by which a row of digits is read and doubted."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DigitThresholds:
    """What the digit recognizer decides by. Lengths are in pixels of the upright photo, or in heights of the row."""

    # Aligning
    align_passes: int = 2
    """The second pass sees a crop that the first has nearly straightened."""
    settled_shift: float = 0.22
    settled_presence_logit: float = 8
    """It is not needed if the first moved no corner further than that, and is this certain of a whole row."""
    hopeless_presence_logit: float = -3
    """Under this, no row is there, and a second pass would be wasted."""
    same_row_shift: float = 0.15
    """Two aligned boxes whose corners are all this near are one row, which is read only once."""
    min_aligned_side: float = 2
    """Corners that are closer, in decoded pixels, have collapsed."""
    min_contrast: int = 8
    """With fewer grey levels between its lightest and darkest part, a box holds nothing."""
    min_presence: float = 0.5
    """Under this probability of a whole row, part of it may be hidden."""

    retry_below_evidence: float = 0.5
    """A row with less evidence is aligned and read again from a box that is longer at each end in turn."""
    retry_above_probability: float = 0.2
    """Unless its likeliest reading is less likely than this. It is then no part of a row, but print or clutter."""
    retry_reach: float = 1.0
    """How much longer."""
    longest_code: int = 4
    """A whole number of up to this many digits may be the end of a code such as P-125."""
    minus_reach: float = 2.5
    """How far before a short number with a point its minus is looked for."""
    shortened_counters: tuple[int, ...] = (4, 6, 7)
    """A counter with so many digits may be of the commonest kinds, of five or eight wheels, with the last unseen."""
    min_longer_evidence: float = 0.9
    """A row that was lengthened in this way is doubted unless it then has this much."""
    max_going_on: float = 0.4
    """With more probability of further digits in such a longer box, those are taken to belong to the row."""

    # Which way is up
    digits_per_height: float = 1.3
    """The first guess at how many digits a row has, from its shape."""
    certain_upright_logit: float = 5
    """From these log-odds on, the row is not tried upside down."""
    clarity_weight: float = 2
    """The log-odds that a direction gains by reading clearly where the other does not read at all."""
    upright_sharpness: float = 1.5
    """Scales the log-odds of the chosen direction to its probability."""
    min_upright: float = 0.9
    """Under this probability, the direction is doubted."""

    # Test-time augmentation (TTA)
    tta_scales: tuple[tuple[float, float], ...] = ((1.04, 1.14), (0.99, 0.9), (1.05, 1.0))
    """How each further crop is grown, along the row and across it."""
    tta_below_evidence: float = 0.975
    """Only a row with less evidence pays for them."""
    hopeless: float = 0.05
    """Nor does one whose likeliest reading is less likely than this."""
    tta_min_legible: float = 0.05
    """Nor does one that is plainly illegible."""

    # The large reader
    large_below_evidence: float = 0.985
    """Only a row with less evidence pays for the large reader."""
    short_counter: int = 5
    large_below_evidence_if_short: float = 0.95
    """The same for a counter of up to so many wheels, whose large digits the small reader sees as well."""
    large_above_mirrored: float = 0.015
    """A row with more probability of being mirrored always does, since the large reader tells that far better."""
    large_tta_below_evidence: float = 0.9
    """And only one that still has less pays for the large reader's second crop."""
    large_weight: int = 2
    """How many of the small reader's votes each of the large one's is worth, where neither was tuned."""

    # What the row shows
    clear_counter: float = 0.9
    """A row whose evidence, presence and probability of being wheels are all over this is plainly a counter."""
    max_mirrored: float = 0.12
    """With more probability of being mirrored, it is doubted."""
    max_mirrored_if_symmetric: float = 0.5
    """The same for a row that looks mirrored whether it is or not."""
    max_gap: float = 1.5
    """A display with a step between two digits that is this many times any other has a dark digit there."""
    max_other_screen: float = 0.3
    """The most probability that it may have of showing no value, or of having a dark digit."""
    max_other_decimals: float = 0.1
    """The most probability that its point may have of lying elsewhere, where the photo alone decides."""
    added_point_evidence: float = 0.85
    """With this much, a cut-out's aligned row that shows a point wins over the whole picture that does not."""
    max_clashing_decimals: float = 0.9
    """The same where the class or its labels place the point, so that only a plain contradiction counts."""

    # Choosing among readings
    non_number_prior: float = 1e-9
    """The weight of a text that is no number."""
    against_settings_prior: float = 1e-6
    """The weight of a reading with other digits or decimals than its class's settings."""
    against_labels_prior: float = 0.02
    """The weight of a reading with another length or point than its class's labels had."""
    ruled_out_share: float = 0.8
    """Ruling a rival out is not proof, so only this share of its probability goes to the chosen reading."""
    min_remaining: float = 0.2
    """Which bounds what ruling out can add, at five times the evidence."""
    max_blank: float = 0.9
    """With more probability of showing nothing, the row has no reading."""
    min_legible: float = 0.5
    """Under this probability, the display looks covered, blurred or blank."""

    # Its place in the photo
    min_digit_pitch: float = 7
    """Pixels along the row for each character. With fewer, it is too small."""
    min_height: float = 9
    """Pixels across the row. With fewer, it is too small."""
    short_row_characters: int = 3
    """A row with fewer characters may be a fragment, if its class's length is not known."""
    short_row_aspect: float = 2.5
    """Unless it is this many heights long, which shows blanks beside its digits."""
    edge_room: float = 0.8
    """Heights, over both ends together, that must be in view to show that the row has ended."""
    cells_before: float = 0.3
    cells_after: float = 0.4
    """Or this much of a digit's cell at each end, which is where a further digit would begin to show."""
    edge_core: float = 0.6
    """The share of the row's height that must be in view."""

    # What is left of the evidence and the score
    doubted_evidence: float = 0.3
    """The most evidence that a doubted row keeps."""
    lone_one_evidence: float = 0.5
    """The most that a lone 1 keeps."""
    base_support: float = 0.45
    """The share of its score that any detection keeps, so that a strong one stays, flagged, if it cannot be read."""
    presence_support: float = 0.2
    """The share that it gains when the aligner sees a whole row."""
    evidence_support: float = 0.35
    """The share that such a row gains by reading clearly."""


THRESHOLDS = DigitThresholds()
