"""The method: a fused spatial transformer, trained on Eq. 8 beside a penalised auto-encoder."""
