"""What the words of a heading or a sentence suggest. Words only choose what to try; the numbers decide."""

import re
from functools import lru_cache

AVERAGE = re.compile(r"(?i)\b(?:avg|ave|average[ds]?|mean|overall|all|macro|total|score|m(?:iou|ap|acc))\b|∅|μ")
TOTAL = re.compile(r"(?i)\b(?:totals?|sum|all|overall|aggregate|combined)\b|[Σ∑]")
GAIN = re.compile(
    r"(?i)[Δ∆δ△]|\b(?:gains?|impr\w*|imp|diff\w*|delta|gap|drop|change|incr\w*|decr\w*|reduc\w*|rel\w*|lift"
    r"|boost|speed-?\s?up|ratio|deviation|margin|saving\w*|degrad\w*|vs)\b"
)
# A line of this kind is made from other lines, and so need not obey what they obey.
SUMMARY = re.compile(
    r"(?i)[Δ∆△σ±]|\b(?:avg|ave|average[ds]?|mean|median|overall|macro|micro|weighted|totals?|sum|all|std|sd"
    r"|stdev|var|variance|min|max|gains?|impr\w*|diff\w*|delta|p-value|rank)\b"
)
# A line that is shown for comparison, and may not compete for the bold.
REFERENCE = re.compile(
    r"(?i)\b(?:oracle|humans?|upper|bound|ceiling|topline|skyline|ground|gt|gold|real|supervised|teacher|full"
    r"|original|orig|paper|reported|ensembles?|random|chance|joint|reference|optimal|ideal|clean|dense|sota)\b"
)
HEDGE = re.compile(
    r"(?i)(?:\b(?:about|around|approx\w*\.?|roughly|nearly|almost|over|above|below|under|than|up to|least|most"
    r"|close to|within|exceed\w*|beyond)|[~∼≈<>≤≥])\s*(?:an? )?$"
)
BOUNDED = re.compile(r"(?i)\b(?:acc|accuracy|f1|f-?score|precision|recall|auc|auroc|m?iou|top-?[15])\b")

_METRIC = re.compile(
    r"(?i)(?<![a-z])(?:acc|err|loss|f1|auc|auroc|prec|rec|bleu|rouge|meteor|ndcg|map|mrr|hr|hit|psnr|ssim|lpips"
    r"|fid|rmse|mse|mae|nll|ppl|perplexity|time|mem|param|flop|m?iou|wer|ece|top)"
)
_CITATION = re.compile(r"\[[^\]]*\]|\((?:ours?|[^()]*\d{4}\w?)\)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a label or a sentence, in lower case and without citations. A `+` is a word."""
    return tuple(re.findall(r"[^\W\d_]+|\d+(?:\.\d+)?|\+", _CITATION.sub(" ", text).casefold()))


def metric_in(label: str) -> str:
    """The metrics that a label names, such as `acc`, or nothing."""
    return " ".join(_METRIC.findall(label)).casefold()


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
