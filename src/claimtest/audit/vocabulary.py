"""What the words of a heading or a sentence suggest. Words only choose what to try; the numbers decide."""

import re
from functools import lru_cache

AVERAGE = re.compile(
    r"(?i)\b(?:avg|ave|average[ds]?|mean|overall|all|macro|total|score)\b|∅|μ|(?:^| / )m(?:iou|ap|acc)\W*$"
)
TOTAL = re.compile(r"(?i)\b(?:totals?|sum|all|overall|aggregate|combined)\b|[Σ∑]")
GAIN = re.compile(
    r"(?i)[Δ∆δ△]|\b(?:gains?|impr\w*|imp|diff(?:erence)?s?|delta|gap|drop|change|incr\w*|decr\w*|reduc\w*|rel(?:ative)?|lift"
    r"|boost|speed-?\s?up|ratio|deviation|margin|saving\w*|pruned|degrad\w*|vs)\b"
)
# A line of this kind is made from other lines, and so need not obey what they obey.
SUMMARY = re.compile(
    r"(?i)[Δ∆△σ±]|\b(?:avg|ave|average[ds]?|mean|median|overall|macro|micro|weighted"
    r"|totals?|sum|all|std|sd|stdev|var|variance|min|max|gains?|impr\w*|diff(?:erence)?s?|delta|rank"
    r"|p[ -]?val(?:ue)?s?|significance)\b"
)
MEAN_OR_SUM = re.compile(r"(?i)\b(?:avg|ave|average|mean|total|sum)\b")
# A line that is shown for comparison, and may not compete for the bold.
REFERENCE = re.compile(
    r"(?i)\b(?:oracle|humans?|upper|bound|ceiling|topline|skyline|ground|gt|gold|real|supervised|teacher|full"
    r"|original|orig|paper|reported|ensembles?|random|chance|joint|reference|optimal|ideal|clean|dense|sota)\b"
)
FOOTNOTE = re.compile("[*∗⋆†‡§¶]")
HEDGE = re.compile(
    r"(?i)(?:\b(?:about|around|approx\w*\.?|roughly|nearly|almost|over|above|below|under|than|up to|least|most"
    r"|close to|within|exceed\w*|beyond)|[~∼≈<>≤≥])\s*(?:an? )?$"
)
F_SCORE = re.compile(r"(?i)\bf[ _-]?(?:1|score|measure)?\b")
BOUNDED = re.compile(r"(?i)\b(?:acc|accuracy|f1|f-?score|precision|recall|auc|auroc|m?iou|top-?[15])\b")

_METRICS = {
    "highest": r"acc(?:uracy|uracies)?|f ?_?1|f-score|auc|auroc|prec(?:ision)?|recall|bleu|rouge|meteor|ndcg|m?aph?"
    r"|mrr|hr|hits?|psnr|ssim|m?iou|dice|top-? ?[15]|em|sr|reward|pearson|spearman"
    r"|rank-? ?[15]|success|pass|ap|aupr|auprc|nmi|ari|throughput|fps|tok(?:en)?s?/s|higher is better",
    "lowest": r"err(?:ors?)?|(?:log)?loss|lpips|fid|[rs]?mse|mae|nll|nlpd|pplx?|perplexity|time|seconds|latency"
    r"|mem(?:ory)?|params?|g?flops|wer|ece|[af]de|med(?:ian)? ?r|rank(?!-? ?\d)|steps|sd|std|variance"
    r"|regret|cost|runtime|ms|cer|eer|mape|brier|fpr|neg(?:ative|\.)?[ -]?(?:log.?lik\w*|elbo|ll)|lower is better",
}
_METRIC_PATTERNS = {
    way: re.compile(rf"(?i)(?<![a-z])(?:{words})(?![a-z])") for way, words in _METRICS.items()
}
_CITATION = re.compile(r"\[[^\]]*\]|\((?:ours?|[^()]*\d{4}\w?)\)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a label or a sentence, in lower case and without citations. A `+` is a word."""
    return tuple(re.findall(r"[^\W\d_]+|\d+(?:\.\d+)?|\+", _CITATION.sub(" ", text).casefold()))


@lru_cache(maxsize=4096)
def metric_in(label: str) -> str:
    """The metrics that a label names, such as `acc`, or nothing."""
    return " ".join(
        word for pattern in _METRIC_PATTERNS.values() for word in pattern.findall(label)
    ).casefold()


@lru_cache(maxsize=4096)
def usual_direction(text: str) -> str:
    """`highest` or `lowest`, if the metrics that a text names agree on which is best."""
    ways = [way for way, pattern in _METRIC_PATTERNS.items() if pattern.search(text)]
    return ways[0] if len(ways) == 1 and not GAIN.search(text) else ""


def names(sentence: str, label: str) -> bool:
    """Whether a sentence holds the words of a label, in their order."""
    words = words_of(label)
    return any(map(str.isalpha, words)) and f" {' '.join(words)} " in f" {' '.join(words_of(sentence))} "


def listed(labels: list[str]) -> str:
    """Labels in a message: two or three in full, and of more the first and the last."""
    quoted = [f"“{label}”" for label in labels]
    if len(quoted) > 3:
        return f"the {len(quoted)} from {quoted[0]} to {quoted[-1]}"
    return " and ".join([", ".join(quoted[:-1]), quoted[-1]]) if len(quoted) > 1 else quoted[0]
