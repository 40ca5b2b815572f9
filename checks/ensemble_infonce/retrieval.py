"""Recall@1 and MAP@R, with each item as a query against all the others."""

import numpy as np
from torch import Tensor

Scores = dict[str, float]


def ranked_hits(embeddings: Tensor, labels: Tensor, depth: int) -> np.ndarray:
    """Whether each query's `depth` nearest items, nearest first, are of its class; returns (n, depth).

    The answer rides in the last bit of each cosine, so that sorting values is enough: several times
    faster than sorting indices. A tie at a positive cosine goes to the miss, so a collapse scores 0.
    """
    similarity = (embeddings @ embeddings.T).float().fill_diagonal_(-2).numpy()
    bits = similarity.view(np.int32)
    bits &= ~1
    bits |= labels.numpy()[:, None] != labels.numpy()
    similarity.partition(-depth, axis=1)
    nearest = np.sort(similarity[:, -depth:], axis=1)
    hits: np.ndarray = nearest.view(np.int32)[:, ::-1] & 1 == 0
    return hits


def retrieval_scores(embeddings: Tensor, labels: Tensor) -> Scores:
    """Score cosine retrieval. A query with no other item of its class is left out.

    For a query with R other items of its class, AP@R = (1/R) sum_{k <= R} rel(k) precision@k.
    Shapes: embeddings (n, d) of unit length, labels (n,).
    """
    if not embeddings.isfinite().all():
        raise ValueError("the embeddings hold NaN or infinity, which would be ranked like numbers")
    relevant = (labels.bincount()[labels] - 1).numpy()
    ranks = np.arange(1, relevant.max() + 1)
    hits = ranked_hits(embeddings, labels, len(ranks)) & (ranks <= relevant[:, None])
    hits, relevant = hits[relevant > 0], relevant[relevant > 0]
    average_precision = (hits * hits.cumsum(axis=1) / ranks).sum(axis=1) / relevant
    return {"recall_at_1": float(hits[:, 0].mean()), "map_at_r": float(average_precision.mean())}


def mean_scores(members: Tensor, labels: Tensor) -> Scores:
    """The scores of the average single encoder; members (m, n, d)."""
    scores = [retrieval_scores(member, labels) for member in members]
    return {metric: float(np.mean([score[metric] for score in scores])) for metric in scores[0]}
